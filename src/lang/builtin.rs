//! The one declaration of a built-in, which drives its argument checks, its reference entry and
//! the test of its example.

use std::collections::BTreeMap;
use std::fmt;

use super::context::Context;
use super::convert::{FromValue, IntoValue};
use super::shortcut::Shortcut;
use super::value::Value;
use crate::fault::{Code, Fault, Result};

pub struct Builtin {
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
    /// Written without brackets, as `star` is.
    pub is_constant: bool,
    /// Takes its first argument unevaluated, as a [`super::Quoted`].
    pub(super) quotes: bool,
    pub summary: &'static str,
    /// An expression, and the plain text of its value. A result that ends in `…` is its start.
    pub example: (&'static str, &'static str),
    /// The fields of the records that it makes.
    pub(super) fields: &'static [&'static str],
    /// Makes records whose fields are known only when it runs.
    pub(super) any_fields: bool,
    pub(super) run: Box<Run>,
}

type Run = dyn Fn(&mut Context, &mut Arguments) -> Result<Value> + Send + Sync;

/// Makes a parameter of some type, given its name.
type NamedParameter = fn(&'static str) -> Parameter;

pub struct Parameter {
    pub name: &'static str,
    pub expected: fn() -> String,
    pub optional: bool,
    pub(super) accepts: fn(&Value) -> bool,
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mark = if self.optional { "?" } else { "" };
        write!(formatter, "{}{mark}: {}", self.name, (self.expected)())
    }
}

impl Builtin {
    /// `signature` names the function and its parameters: `"binary(n, width)"`. Their kinds, and
    /// which of them may be left out, follow from the types that `handler` takes.
    pub fn new<Types>(signature: &'static str, handler: impl Handler<Types>) -> Self {
        let parameters = handler.parameters();
        Self::declare(signature, parameters, Box::new(move |cx, given| handler.run(cx, given)))
    }

    /// All that does not depend on the handler's type, so that it is compiled once and not for each
    /// of hundreds of built-ins.
    #[inline(never)]
    fn declare(signature: &'static str, kinds: &[NamedParameter], run: Box<Run>) -> Self {
        let (name, list) = signature.split_once('(').unwrap_or((signature, ""));
        let mut names = list.split([',', ')']).map(str::trim);
        Self {
            name,
            parameters: kinds.iter().map(|named| named(names.next().unwrap_or_default())).collect(),
            is_constant: list.is_empty(),
            quotes: false,
            summary: "",
            example: ("", ""),
            fields: &[],
            any_fields: false,
            run,
        }
    }

    #[must_use]
    pub fn quoting(self) -> Self {
        Self { quotes: true, ..self }
    }

    #[must_use]
    pub fn fields(self, fields: &'static [&'static str]) -> Self {
        Self { fields, ..self }
    }

    #[must_use]
    pub fn any_fields(self) -> Self {
        Self { any_fields: true, ..self }
    }

    #[must_use]
    pub fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    #[must_use]
    pub fn example(self, expression: &'static str, result: &'static str) -> Self {
        Self { example: (expression, result), ..self }
    }

    /// With the kinds of its parameters: `binary(n: whole number, width?: whole number)`.
    pub fn signature(&self) -> String {
        if self.is_constant {
            return self.name.to_owned();
        }
        let parameters = Vec::from_iter(self.parameters.iter().map(Parameter::to_string));
        format!("{}({})", self.name, parameters.join(", "))
    }
}

/// A call's arguments, in the order of the parameters.
pub struct Arguments<'a> {
    pub(super) builtin: &'a Builtin,
    pub(super) values: &'a [Option<&'a Value>],
    pub(super) taken: usize,
}

impl Arguments<'_> {
    #[inline(never)]
    fn next<T: FromValue>(&mut self, cx: &mut Context) -> Result<T> {
        let value = self.values[self.taken];
        self.taken += 1;
        let converted = match value {
            Some(value) => value.get(cx),
            None => T::absent().ok_or_else(|| Fault::wrong_type("an argument is missing")),
        };
        converted.map_err(|fault| self.blame_last_taken(fault))
    }

    #[cold]
    fn blame_last_taken(&self, fault: Fault) -> Fault {
        let name = self.builtin.parameters[self.taken - 1].name;
        fault.note(format!("in `{name}`, given to `{}`", self.builtin.name))
    }
}

/// A Rust function whose parameters, after the context, are all [`FromValue`].
pub trait Handler<Types>: Send + Sync + 'static {
    fn parameters(&self) -> &'static [NamedParameter];
    fn run(&self, cx: &mut Context, arguments: &mut Arguments) -> Result<Value>;
}

fn parameter<T: FromValue>(name: &'static str) -> Parameter {
    let optional = T::absent().is_some();
    Parameter { name, expected: T::expected, optional, accepts: T::accepts }
}

macro_rules! handler {
    ($($type:ident),*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<Function, Output, $($type),*> Handler<($($type,)*)> for Function
        where
            Function: Fn(&mut Context, $($type),*) -> Result<Output> + Send + Sync + 'static,
            Output: IntoValue,
            $($type: FromValue,)*
        {
            fn parameters(&self) -> &'static [NamedParameter] {
                &[$(parameter::<$type>),*]
            }

            fn run(&self, cx: &mut Context, arguments: &mut Arguments) -> Result<Value> {
                $(let $type = arguments.next(cx)?;)*
                self(cx, $($type),*)?.into_value(cx)
            }
        }
    };
}

handler!();
handler!(A);
handler!(A, B);
handler!(A, B, C);
handler!(A, B, C, D);
handler!(A, B, C, D, E);
handler!(A, B, C, D, E, F);
handler!(A, B, C, D, E, F, G);
handler!(A, B, C, D, E, F, G, H);

/// All the built-ins of one name. The first whose parameters fit a call is the one that runs.
pub struct Function {
    pub name: &'static str,
    pub overloads: Vec<&'static Builtin>,
    pub(super) shortcut: Option<Shortcut>,
}

impl Function {
    pub(super) fn quotes(&self) -> bool {
        self.overloads[0].quotes
    }

    /// The first overload that could follow `receiver` and a dot.
    pub fn takes_first(&self, receiver: &Value) -> Option<&'static Builtin> {
        self.overloads.iter().copied().find(|builtin| {
            builtin.parameters.first().is_some_and(|first| (first.accepts)(receiver))
        })
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Every built-in, by name.
pub struct Library(BTreeMap<&'static str, Function>);

impl Library {
    pub fn new(builtins: impl IntoIterator<Item = &'static Builtin>) -> Self {
        let mut functions = BTreeMap::new();
        for builtin in builtins {
            let shortcut = Shortcut::of(builtin.name);
            let empty = Function { name: builtin.name, overloads: Vec::new(), shortcut };
            functions.entry(builtin.name).or_insert(empty).overloads.push(builtin);
        }
        Self(functions)
    }

    pub fn get(&self, name: &str) -> Option<&Function> {
        self.0.get(name)
    }

    /// The fault of asking for a name that it lacks.
    pub fn unknown(&self, name: &str) -> Fault {
        Fault::coded(Code::UnknownName, format!("there is no built-in `{name}`")).suggest(
            name,
            self.names(),
            "`grundy doc` lists the built-ins",
        )
    }

    /// Whether some built-in makes records with this field.
    pub(super) fn has_field(&self, name: &str) -> bool {
        let mut builtins = self.0.values().flat_map(|function| &function.overloads);
        builtins.any(|builtin| builtin.fields.contains(&name))
    }

    /// Those that an author can type. One that starts with a backslash serves only a literal.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied().filter(|name| !name.starts_with('\\'))
    }
}
