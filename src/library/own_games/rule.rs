//! An author's rule, with the table of the positions that it has led to.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Function;
use crate::budget::{Lease, cost};
use crate::fault::{Code, Fault, Result};
use crate::lang::{Callable, Context, Key, Value};
use crate::solver::graph::{Graph, Node, Rules, Traits};
use crate::solver::partizan::Player;

/// Rules that no position holds are kept for a later one, up to so many, and so many positions.
const RULES_KEPT: usize = 16;
const POSITIONS_KEPT: usize = 400_000;

const LOOKED_UP_TOGETHER: usize = 32;

/// A position's place in the list and in the map, which keeps spare slots.
const ENTRY_BYTES: usize = size_of::<Value>() + 2 * size_of::<(Key, Node)>();

pub struct Functions {
    /// The one that lists the options, or Left's and then Right's.
    pub options: Vec<Function>,
    pub parts: Option<Function>,
}

pub struct Rule {
    /// Those for the options, and then any for the parts.
    pub functions: Vec<Key>,
    pub graph: Graph,
    table: RefCell<Table>,
}

struct Table {
    positions: Vec<Value>,
    numbers: FxHashMap<Key, Node>,
    memory: Lease,
}

/// The chapter's rules, with the one used last in front.
#[derive(Default)]
struct Recent(RefCell<VecDeque<Rc<Rule>>>);

impl Rule {
    /// The rule with these functions, and with all that is known of it if it was used lately.
    pub fn shared(functions: Functions, traits: Traits, cx: &mut Context) -> Result<Rc<Self>> {
        let functions = functions.options.into_iter().chain(functions.parts);
        let functions: Vec<Key> =
            functions.map(|it| Key::new(it.0, cx.budget())).collect::<Result<_>>()?;
        let recent = cx.shared(|_| Recent::default());
        let mut recent = recent.0.borrow_mut();
        let found =
            recent.iter().position(|it| it.graph.traits == traits && it.functions == functions);
        if let Some(rule) = found.and_then(|at| recent.remove(at)) {
            recent.push_front(rule.clone());
            return Ok(rule);
        }
        let mut kept = 0;
        recent.truncate(RULES_KEPT);
        recent.retain(|rule| {
            kept += rule.table.borrow().positions.len();
            kept <= POSITIONS_KEPT || Rc::strong_count(rule) > 1
        });
        let memory = cx.budget().lease(size_of::<Self>() as u128)?;
        let table = Table { positions: Vec::new(), numbers: FxHashMap::default(), memory };
        let graph = Graph::new(traits, cx.budget());
        let rule = Rc::new(Self { functions, graph, table: RefCell::new(table) });
        recent.push_front(rule.clone());
        Ok(rule)
    }

    /// Lets a very large table go with its last position, since the chapter may need the memory.
    pub fn forget_if_large(&self, cx: &mut Context) {
        if self.table.borrow().positions.len() > POSITIONS_KEPT {
            let recent = cx.shared(|_| Recent::default());
            recent.0.borrow_mut().retain(|rule| !std::ptr::eq(&**rule, self));
        }
    }

    pub fn number(&self, position: Value, cx: &Context) -> Result<Node> {
        self.number_of_key(key_of(position, cx)?, cx)
    }

    /// Most of the time goes in waiting for the table, so many are looked up together.
    fn numbers(&self, positions: &[Value], cx: &Context) -> Result<Vec<Node>> {
        let (mut nodes, mut keys) = (Vec::with_capacity(positions.len()), Vec::new());
        for batch in positions.chunks(LOOKED_UP_TOGETHER) {
            for position in batch {
                keys.push(key_of(position.clone(), cx)?);
            }
            let (mut known, table) = ([None; LOOKED_UP_TOGETHER], self.table.borrow());
            for (node, key) in known.iter_mut().zip(&keys) {
                *node = table.numbers.get(key).copied();
            }
            drop(table);
            for (node, key) in known.into_iter().zip(keys.drain(..)) {
                nodes.push(node.map_or_else(|| self.number_of_key(key, cx), Ok)?);
            }
        }
        Ok(nodes)
    }

    fn number_of_key(&self, key: Key, cx: &Context) -> Result<Node> {
        let mut table = self.table.borrow_mut();
        if let Some(&node) = table.numbers.get(&key) {
            return Ok(node);
        }
        cx.budget().spend(cost::MEMO_ENTRY.once())?;
        table.memory.grow((ENTRY_BYTES + own_bytes(&key.value)) as u128)?;
        let node = Node::try_from(table.positions.len())
            .map_err(|_| Fault::limit("a game cannot have more than 2^32 positions"))?;
        table.positions.push(key.value.clone());
        table.numbers.insert(key, node);
        Ok(node)
    }

    pub fn position(&self, node: Node) -> Value {
        self.table.borrow().positions[node as usize].clone()
    }
}

/// Pays for looking a position up.
fn key_of(position: Value, cx: &Context) -> Result<Key> {
    cx.budget().spend(cost::ALLOCATION.once() + cost::BYTE_COPIED.of(own_bytes(&position)))?;
    Key::new(position, cx.budget())
}

/// The memory that a position holds and does not pay for. Lists and text pay for themselves.
fn own_bytes(position: &Value) -> usize {
    match position {
        Value::Number(number) => 8 * number.words() as usize,
        Value::Object(object) => size_of_val(&**object) + object.heap_bytes(),
        _ => 0,
    }
}

/// Runs one of the author's functions. `sought` is what it should give.
pub fn call(function: &Value, position: Value, sought: &str, cx: &mut Context) -> Result<Value> {
    function.get::<Callable>(cx)?.call([position.clone()], cx).map_err(|fault| match fault.code {
        Code::Limit => fault,
        _ => fault.note(format!("in the {sought} of the position {}", position.brief(cx))),
    })
}

/// A rule with the means to run it.
pub struct Asking<'a> {
    pub rule: &'a Rule,
    pub cx: &'a mut Context,
}

impl Asking<'_> {
    /// The positions that the function at this place lists. `giver` is how an error names it.
    fn list(
        &mut self,
        function: usize,
        node: Node,
        giver: &str,
        sought: &str,
    ) -> Result<Vec<Node>> {
        let function = &self.rule.functions[function].value;
        let listed = call(function, self.rule.position(node), sought, self.cx)?;
        let Some(listed) = listed.as_items() else {
            let (given, from) = (listed.described(), self.describe(node));
            return Err(Fault::wrong_type(format!(
                "{giver} gives {given} for the position {from}, not a list of {sought}"
            ))
            .hint("a single position is written `[p]`, and none `[]`"));
        };
        self.rule.numbers(listed, self.cx)
    }
}

impl Rules for Asking<'_> {
    fn options(&mut self, node: Node, player: Player) -> Result<Vec<Node>> {
        let giver = match player {
            _ if self.rule.graph.traits.is_impartial => "the rule",
            Player::Left => "Left's rule",
            Player::Right => "Right's rule",
        };
        self.list(player as usize, node, giver, "options")
    }

    fn parts(&mut self, node: Node) -> Result<Vec<Node>> {
        self.list(self.rule.functions.len() - 1, node, "`parts:`", "parts")
    }

    fn describe(&mut self, node: Node) -> String {
        self.rule.position(node).brief(self.cx)
    }
}
