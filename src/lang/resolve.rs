//! Binds each name to what it means, before anything runs, so that a slip in a function that is
//! never called is found all the same.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::check_shape;
use super::builtin::{Function, Library};
use super::shared::Results;
use super::syntax::{Argument, Binding, Clause, Definition, Expr, Form, Name};
use crate::fault::{Code, Fault, Result};
use crate::source::Span;

/// The definitions that a chapter sees: its own, then the prelude's, then the built-ins.
#[derive(Clone)]
pub struct Scope {
    pub(super) library: &'static Library,
    pub(super) definitions: Vec<Arc<Definition>>,
    /// Each name's place in `definitions`, with its parameters if it is a function.
    names: FxHashMap<Name, (usize, Option<Vec<Name>>)>,
    /// Those of the records that the definitions write.
    fields: FxHashSet<Name>,
    any_fields: bool,
    pub(super) results: Arc<Results>,
}

/// What resolving some expressions has turned up.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    /// Where each name stands, and what it refers to.
    pub uses: Vec<(Span, Binding)>,
    /// Those of the records that they write.
    fields: FxHashSet<Name>,
    /// Whether they use a built-in whose records may have any field.
    any_fields: bool,
    /// Each name after a dot that is not a built-in's.
    dotted: Vec<(Name, Span)>,
}

impl Scope {
    pub fn new(library: &'static Library) -> Self {
        Self {
            library,
            definitions: Vec::new(),
            names: FxHashMap::default(),
            fields: FxHashSet::default(),
            any_fields: false,
            results: Arc::default(),
        }
    }

    /// This scope with more definitions, which hide those of the same names.
    pub fn extended(&self, definitions: Vec<Definition>, findings: &mut Findings) -> Self {
        let mut scope = self.clone();
        for (definition, index) in definitions.iter().zip(self.size()..) {
            let parameters = match &definition.body.form {
                Form::Lambda(lambda) => Some(lambda.parameters.clone()),
                _ => None,
            };
            match scope.names.get(&definition.name) {
                Some(&(earlier, _)) if earlier >= self.size() => findings.faults.push(
                    Fault::coded(
                        Code::DuplicateName,
                        format!("`{}` is defined twice", definition.name),
                    )
                    .hint("a name means one thing in all of a chapter: choose another")
                    .at(definition.span),
                ),
                _ => drop(scope.names.insert(definition.name.clone(), (index, parameters))),
            }
        }
        for mut definition in definitions {
            scope.resolve(&mut definition.body, findings);
            scope.definitions.push(Arc::new(definition));
        }
        scope.fields.extend(findings.fields.iter().cloned());
        scope.any_fields |= findings.any_fields;
        scope
    }

    /// Binds the names in `expr`. What is wrong is reported, and fails again if it is evaluated.
    pub fn resolve(&self, expr: &mut Expr, findings: &mut Findings) {
        Resolver { scope: self, locals: Vec::new(), uses: BTreeSet::new(), findings }.visit(expr);
    }

    /// A fault for each name after a dot that no record can have, once all of a chapter is resolved.
    pub fn impossible_fields<'a>(
        &'a self,
        findings: &'a Findings,
    ) -> impl Iterator<Item = Fault> + 'a {
        // Each costs a search for what was meant.
        const MOST: usize = 50;
        let is_possible = |name: &Name| {
            self.any_fields
                || findings.any_fields
                || self.fields.contains(name)
                || findings.fields.contains(name)
                || self.library.has_field(name)
        };
        let impossible = findings.dotted.iter().filter(move |(name, _)| !is_possible(name));
        impossible.take(MOST).map(|(name, span)| self.no_builtin(name).at(*span))
    }

    pub(super) fn no_builtin(&self, name: &str) -> Fault {
        let fault = self.library.unknown(name);
        if self.names.contains_key(name) {
            return fault.hint(format!("your own names do not follow a dot: write `{name}(…)`"));
        }
        fault
    }

    /// How many definitions it has, hidden ones included.
    pub fn size(&self) -> usize {
        self.definitions.len()
    }

    /// The names that the author has defined, in no order.
    pub fn name_of(&self, definition: usize) -> Option<&str> {
        let found = self.names.iter().find(|(_, (index, _))| *index == definition);
        found.map(|(name, _)| &**name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(|name| &**name)
    }
}

struct Resolver<'a> {
    scope: &'a Scope,
    locals: Vec<Name>,
    /// The places in `locals` that the innermost function has used so far.
    uses: BTreeSet<usize>,
    findings: &'a mut Findings,
}

impl Resolver<'_> {
    fn visit(&mut self, expr: &mut Expr) {
        if let Err(fault) = self.bind(&mut expr.form) {
            self.findings.faults.push(fault.clone().at(expr.span));
            *expr = Expr::broken(fault, expr.span);
        }
        let used = match &expr.form {
            Form::Name(_, binding) => Some((expr.span, *binding)),
            // After a dot, a record's own field comes before a built-in.
            Form::Dot(dot) if !self.scope.fields.contains(&dot.name) => {
                dot.builtin.map(|function| (dot.name_span, Binding::Builtin(function)))
            }
            _ => None,
        };
        self.findings.uses.extend(used);
    }

    fn visit_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.visit(expr));
    }

    fn bind(&mut self, form: &mut Form) -> Result<()> {
        let outer = self.locals.len();
        match form {
            Form::Truth(_) | Form::Small(_) | Form::Number(_) | Form::Text(_) => {}
            Form::Broken(fault) => return Err(fault.clone()),
            Form::Name(name, binding) => {
                *binding = self.look_up(name)?;
                match *binding {
                    Binding::Local(outwards) => drop(self.uses.insert(outer - 1 - outwards)),
                    Binding::Builtin(function) => self.note_fields(function),
                    Binding::Global(_) | Binding::Unresolved => {}
                }
            }
            Form::List(items) | Form::Literal(_, items) => self.visit_all(items),
            Form::Record(names, values) => {
                self.findings.fields.extend(names.iter().cloned());
                self.visit_all(values);
            }
            Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => self.visit(inner),
            Form::If(parts) => self.visit_all(parts.iter_mut()),
            Form::Binary(_, parts) | Form::Index(parts) => self.visit_all(parts.iter_mut()),
            Form::Lambda(lambda) => {
                let lambda = Arc::make_mut(lambda);
                lambda.plan.take();
                self.locals.extend_from_slice(&lambda.parameters);
                let earlier = std::mem::take(&mut self.uses);
                self.visit(&mut lambda.body);
                let mut uses = std::mem::replace(&mut self.uses, earlier);
                uses.retain(|&place| place < outer);
                lambda.captures = uses.iter().map(|place| outer - 1 - place).collect();
                self.uses.append(&mut uses);
            }
            Form::Comprehension(body, clauses) => {
                for clause in clauses {
                    let (Clause::For(_, expr) | Clause::If(expr)) = clause;
                    self.visit(expr);
                    if let Clause::For(pattern, _) = clause {
                        self.locals.extend_from_slice(pattern.names());
                    }
                }
                self.visit(body);
            }
            Form::Call(callee, arguments) => {
                self.visit(callee);
                self.visit_all(arguments.iter_mut().map(|argument| &mut argument.value));
                self.check_call(callee, arguments)?;
            }
            Form::Dot(dot) => {
                self.visit(&mut dot.receiver);
                self.visit_all(
                    dot.arguments.iter_mut().flatten().map(|argument| &mut argument.value),
                );
                dot.builtin = self.scope.library.get(&dot.name);
                match dot.builtin {
                    Some(function) => self.note_fields(function),
                    None => self.findings.dotted.push((dot.name.clone(), dot.name_span)),
                }
            }
        }
        self.locals.truncate(outer);
        Ok(())
    }

    fn note_fields(&mut self, function: &Function) {
        self.findings.any_fields |= function.overloads.iter().any(|builtin| builtin.any_fields);
    }

    fn look_up(&self, name: &str) -> Result<Binding> {
        let Scope { library, names, .. } = self.scope;
        if let Some(outwards) = self.locals.iter().rev().position(|local| **local == *name) {
            return Ok(Binding::Local(outwards));
        }
        let global = names.get(name).map(|&(index, _)| Binding::Global(index));
        global.or_else(|| library.get(name).map(Binding::Builtin)).ok_or_else(|| {
            let fault = Fault::coded(Code::UnknownName, format!("`{name}` is not defined"));
            let hint =
                format!("define it in a cell, as `{name} = …`; `grundy doc` lists the built-ins");
            // Suggestions cost a search each, so a file full of slips gets only the first few.
            if self.findings.faults.len() > 50 {
                return fault.hint(hint);
            }
            let own = self.locals.iter().chain(names.keys()).map(|name| &**name);
            fault.suggest(name, library.names().map(|name| -> &str { name }).chain(own), hint)
        })
    }

    fn check_call(&self, callee: &Expr, arguments: &[Argument]) -> Result<()> {
        let names: Vec<&str> =
            arguments.iter().filter_map(|argument| argument.name.as_deref()).collect();
        match &callee.form {
            Form::Name(_, Binding::Builtin(function)) => {
                function.check_shape(arguments.len(), &names)
            }
            Form::Name(name, Binding::Global(_)) => match self.scope.names.get(name) {
                Some((_, Some(parameters))) => {
                    check_shape(name, parameters, arguments.len(), &names)
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}
