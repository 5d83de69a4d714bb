//! Tokens to expressions, by precedence climbing.
//!
//! ```text
//! expression = operand (operator expression)*        see Operator::precedence
//! operand    = "-" operand | "not" expression | "if" expression "then" expression "else" expression
//!            | (name | "(" names ")") "=>" expression | atom suffix*
//! suffix     = "(" arguments ")" | "[" expression "]" | "." name ["(" arguments ")"]
//! atom       = number | text | "true" | "false" | name | "(" expression ")"
//!            | "(" key ":" expression, … ")" | "[" expression, … "]" | "[" expression clause+ "]"
//!            | "{" expression, … "|" expression, … "}" | "*" [digits] | "↑" | "↓"
//! arguments  = [name ":"] expression, … | expression clause+
//! clause     = "for" (name | "[" names "]") "in" expression | "if" expression
//! ```

mod brackets;
mod cursor;
mod statements;

use std::sync::Arc;

pub use statements::{parse_cell, parse_clauses, parse_expression};

use super::lexer::{Kind, Token};
use super::syntax::{Binding, Dot, Expr, Form, Lambda, Operator};
use crate::fault::{Code, Fault, Result};
use crate::source::Span;

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    /// The last token taken, or at first the whole statement.
    previous: Span,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token<'a>], whole: Span) -> Self {
        Self { tokens, previous: whole, nesting: 0 }
    }

    /// Runs `rule`, which must take every token.
    fn whole<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let parsed = rule(self)?;
        if self.tokens.is_empty() { Ok(parsed) } else { Err(self.unexpected("an operator")) }
    }

    fn expression(&mut self) -> Result<Expr> {
        self.climb(0)
    }

    fn climb(&mut self, loosest: u8) -> Result<Expr> {
        let outer = self.nesting;
        self.nest()?;
        let mut left = self.operand(loosest)?;
        while let Some(operator) = self.operator().filter(|next| next.precedence() >= loosest) {
            self.nest()?;
            self.refuse_doubtful(&left, operator)?;
            let is_negated = self.eat("not");
            self.advance();
            let right = self.climb(match operator {
                Operator::Power => Operator::NEGATE,
                _ => operator.precedence() + 1,
            })?;
            let span = left.span.to(right.span);
            left = Expr { form: Form::Binary(operator, Box::new([left, right])), span };
            if is_negated {
                left = Expr { form: Form::Not(Box::new(left)), span };
            }
        }
        self.nesting = outer;
        Ok(left)
    }

    fn operator(&self) -> Option<Operator> {
        match self.tokens.first()?.kind {
            Kind::Operator(operator) => Some(operator),
            Kind::Mark("*") => Some(Operator::Times),
            Kind::Keyword if self.next_is("not") && self.tokens.get(1)?.text == "in" => {
                Some(Operator::In)
            }
            _ => None,
        }
    }

    /// Refuses the next operator where a reader could take it in two ways.
    fn refuse_doubtful(&self, left: &Expr, operator: Operator) -> Result<()> {
        let (this, next) = (&self.tokens[0], self.tokens.get(1));
        let refuse = |message: &str, hint: &str| Err(syntax(message).hint(hint).at(this.span));
        match left.form {
            Form::Not(_) if operator.is_comparison() => {
                refuse("comparisons do not chain", "write `a < b and b < c`")
            }
            Form::Binary(earlier, _) if earlier.is_comparison() && operator.is_comparison() => {
                refuse("comparisons do not chain", "write `a < b and b < c`")
            }
            Form::Binary(Operator::Range, _) if operator == Operator::Range => {
                refuse("a range has two ends", "for steps, write `[2 * i for i in 1..4]`")
            }
            _ if !this.is("*") => Ok(()),
            _ if next.is_some_and(|next| next.is("*") && next.span.start == this.span.end) => {
                refuse(
                    "`**` is not an operator",
                    "a power is written `2^3`, and a number plus a nimber `2 + *3`",
                )
            }
            Form::Literal(..) => refuse(
                "`*` after a game means times",
                "write a sum as `↑ + *2`, or read the notation with `game(\"↑*2\")`",
            ),
            _ if next.is_none_or(|next| {
                matches!(next.kind, Kind::Mark("|" | "," | "}" | ")" | "]"))
            }) =>
            {
                refuse(
                    "`*` after a value means times, and nothing follows it",
                    "write a number plus star as `1 + *`, or read the notation with `game(\"1*\")`",
                )
            }
            _ => Ok(()),
        }
    }

    fn operand(&mut self, loosest: u8) -> Result<Expr> {
        let Some(first) = self.tokens.first() else { return Err(self.unexpected("a value")) };
        let form = if matches!(first.kind, Kind::Operator(Operator::Minus)) {
            self.advance();
            Form::Negate(Box::new(self.climb(Operator::NEGATE)?))
        } else if loosest <= Operator::NOT && self.eat("not") {
            Form::Not(Box::new(self.climb(Operator::NOT)?))
        } else if self.eat("if") {
            let test = self.expression()?;
            let yes = self.expect("then").and_then(|()| self.expression())?;
            let no = self.expect("else").and_then(|()| self.expression())?;
            Form::If(Box::new([test, yes, no]))
        } else if self.lambda_follows() {
            let parameters = if self.eat("(") { self.names(")")? } else { vec![self.name()?] };
            self.expect("=>")?;
            Form::Lambda(Arc::new(Lambda::new(parameters, self.expression()?)))
        } else {
            let form = self.atom()?;
            return self.suffixes(Expr { form, span: first.span.to(self.previous) });
        };
        Ok(Expr { form, span: first.span.to(self.previous) })
    }

    fn lambda_follows(&self) -> bool {
        let is_parameter = |token: &&Token| matches!(token.kind, Kind::Name | Kind::Mark(","));
        match self.tokens {
            [Token { kind: Kind::Name, .. }, arrow, ..] => arrow.is("=>"),
            [open, rest @ ..] if open.is("(") => {
                let after = &rest[rest.iter().take_while(is_parameter).count()..];
                matches!(after, [close, arrow, ..] if close.is(")") && arrow.is("=>"))
            }
            _ => false,
        }
    }

    fn atom(&mut self) -> Result<Form> {
        let token = &self.tokens[0];
        let form = match &token.kind {
            Kind::Number(number) => match i64::try_from(number.numerator()) {
                Ok(small) if number.is_int() => Form::Small(small),
                _ => Form::Number(Box::new(number.clone())),
            },
            Kind::Text(text) => Form::Text(text.as_str().into()),
            Kind::Name => Form::Name(token.text.into(), Binding::Unresolved),
            Kind::Keyword if matches!(token.text, "true" | "false") => {
                Form::Truth(token.is("true"))
            }
            Kind::Mark("↑") => Form::Literal("up", Vec::new()),
            Kind::Mark("↓") => Form::Literal("down", Vec::new()),
            Kind::Mark("*") => return self.nimber(),
            Kind::Mark("(") => return self.bracketed(Self::group_or_record, ")"),
            Kind::Mark("[") => return self.bracketed(Self::list, "]"),
            Kind::Mark("{") => return self.bracketed(Self::game, "}"),
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        Ok(form)
    }

    fn nimber(&mut self) -> Result<Form> {
        self.advance();
        Ok(match self.tokens.first() {
            Some(Token { kind: Kind::Number(_), span, .. }) if span.start == self.previous.end => {
                Form::Literal("nimber", vec![Expr { form: self.atom()?, span: *span }])
            }
            Some(next) if matches!(next.kind, Kind::Name | Kind::Number(_) | Kind::Mark("(")) => {
                return Err(syntax("`*` takes only digits, with no space")
                    .hint("write `*2`, or `nimber(n)`")
                    .at(self.previous.to(next.span)));
            }
            _ => Form::Literal("star", Vec::new()),
        })
    }

    fn suffixes(&mut self, mut expr: Expr) -> Result<Expr> {
        loop {
            let start = expr.span;
            let form = if self.next_is("(") {
                Form::Call(Box::new(expr), self.bracketed(Self::arguments, ")")?)
            } else if self.next_is("[") {
                Form::Index(Box::new([expr, self.bracketed(Self::expression, "]")?]))
            } else if self.eat(".") {
                let (name, name_span) = (self.key()?, self.previous);
                let called = self.next_is("(");
                let arguments = called.then(|| self.bracketed(Self::arguments, ")")).transpose()?;
                Form::Dot(Box::new(Dot {
                    receiver: expr,
                    name,
                    name_span,
                    arguments,
                    builtin: None,
                }))
            } else {
                return Ok(expr);
            };
            self.nest()?;
            expr = Expr { form, span: start.to(self.previous) };
        }
    }
}

fn syntax(message: impl Into<String>) -> Fault {
    Fault::coded(Code::Syntax, message)
}
