//! What stands in brackets: groups, records, lists, comprehensions, games and arguments.

use super::cursor::distinct;
use super::{Parser, syntax};
use crate::fault::Result;
use crate::lang::syntax::{Argument, Clause, Expr, Form, Operator, Pattern};

impl Parser<'_> {
    /// Takes an opening bracket, what `inside` takes, and `close`.
    pub(super) fn bracketed<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
        close: &str,
    ) -> Result<T> {
        let open = &self.tokens[0];
        self.advance();
        let parsed = inside(self)?;
        if self.tokens.is_empty() {
            let unclosed = syntax(format!("this `{}` is never closed", open.text));
            return Err(unclosed.hint(format!("add the `{close}`")).at(open.span));
        }
        self.expect(close).map(|()| parsed)
    }

    /// Items with commas between them, and perhaps after them, up to `close`.
    pub(super) fn separated<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.tokens.first().is_some_and(|token| !token.is(close)) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(items)
    }

    pub(super) fn group_or_record(&mut self) -> Result<Form> {
        if !self.tokens.get(1).is_some_and(|token| token.is(":")) {
            let inner = self.expression()?;
            if self.next_is(",") {
                let hint = "write a list as `[1, 2]`, a record as `(a: 1, b: 2)`, and `assert \
                            test, \"why\"` without brackets";
                return Err(self.unexpected("`)`").hint(hint));
            }
            return Ok(Form::Group(Box::new(inner)));
        }
        let fields = self.separated(")", |parser| {
            let (key, span) = (parser.key()?, parser.previous);
            parser.expect(":")?;
            Ok(((key, span), parser.expression()?))
        })?;
        let (keys, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        Ok(Form::Record(distinct(keys)?.into(), values))
    }

    pub(super) fn list(&mut self) -> Result<Form> {
        let mut items = self.separated("]", Self::item)?;
        match items.as_slice() {
            [Item::Plain(Expr { form: Form::Binary(Operator::Range, _), span })] => {
                Err(syntax("a range is already a list")
                    .hint("write `1..8` without brackets, or `[(1..8)]` for a list that holds it")
                    .at(*span))
            }
            [Item::Comprehension(_)] => Ok(items.remove(0).into_expr().form),
            _ => Ok(Form::List(Item::all_plain(items)?)),
        }
    }

    fn item(&mut self) -> Result<Item> {
        let (body, clauses) = (self.expression()?, self.clauses()?);
        if clauses.is_empty() {
            return Ok(Item::Plain(body));
        }
        let span = body.span.to(self.previous);
        Ok(Item::Comprehension(Expr { form: Form::Comprehension(Box::new(body), clauses), span }))
    }

    pub(super) fn clauses(&mut self) -> Result<Vec<Clause>> {
        let (outer, mut clauses) = (self.nesting, Vec::new());
        while self.next_is("for") || (self.next_is("if") && !clauses.is_empty()) {
            self.nest()?;
            clauses.push(self.clause()?);
        }
        self.nesting = outer;
        Ok(clauses)
    }

    fn clause(&mut self) -> Result<Clause> {
        if self.eat("if") {
            return Ok(Clause::If(self.expression()?));
        }
        self.expect("for")?;
        let pattern = if self.eat("[") {
            Pattern::Items(self.names("]")?)
        } else {
            Pattern::One(self.name()?)
        };
        if self.next_is("not") || self.operator() != Some(Operator::In) {
            return Err(self.unexpected("`in`"));
        }
        self.advance();
        Ok(Clause::For(pattern, self.expression()?))
    }

    pub(super) fn game(&mut self) -> Result<Form> {
        let span = self.previous;
        let left = self.separated("|", Self::expression)?;
        if !self.eat("|") {
            let hint = "braces make a game, as in `{1, 2 | 3}`; a list goes in square brackets";
            return Err(self.unexpected("`|`").hint(hint));
        }
        let right =
            if self.next_is("|") { Vec::new() } else { self.separated("}", Self::expression)? };
        if self.next_is("|") {
            return Err(syntax("a game in braces has one `|`")
                .hint("nest the braces, as in `{{3|2}|1}`, or write `game(\"{3|2||1}\")`")
                .at(self.tokens[0].span));
        }
        let span = span.to(self.previous);
        let sides = [left, right].map(|options| Expr { form: Form::List(options), span });
        Ok(Form::Literal("game_of", sides.into()))
    }

    pub(super) fn arguments(&mut self) -> Result<Vec<Argument>> {
        let arguments = self.separated(")", |parser| {
            let named = parser.tokens.get(1).is_some_and(|token| token.is(":"));
            let name = named.then(|| parser.name()).transpose()?;
            parser.eat(":");
            Ok((name, parser.item()?))
        })?;
        let (names, items): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let values = match items.len() {
            1 => items.into_iter().map(Item::into_expr).collect(),
            _ => Item::all_plain(items)?,
        };
        if let Some(at) = names.windows(2).position(|pair| pair[0].is_some() && pair[1].is_none()) {
            let misplaced = syntax("an argument without a name follows a named one");
            return Err(misplaced.hint("put named arguments last").at(values[at + 1].span));
        }
        Ok(names.into_iter().zip(values).map(|(name, value)| Argument { name, value }).collect())
    }
}

/// What stands between two commas.
enum Item {
    Plain(Expr),
    /// One with no brackets of its own.
    Comprehension(Expr),
}

impl Item {
    fn into_expr(self) -> Expr {
        let (Self::Plain(expr) | Self::Comprehension(expr)) = self;
        expr
    }

    fn all_plain(items: Vec<Item>) -> Result<Vec<Expr>> {
        let plain = |item| match item {
            Self::Plain(expr) => Ok(expr),
            Self::Comprehension(expr) => {
                Err(syntax("this comprehension is not alone in its brackets")
                    .hint("give it square brackets of its own")
                    .at(expr.span))
            }
        };
        items.into_iter().map(plain).collect()
    }
}
