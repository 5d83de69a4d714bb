//! Cuts a cell into statements, so that a mistake in one does not hide the next.

use std::sync::Arc;

use super::Parser;
use crate::fault::{Code, Fault, Result};
use crate::lang::lexer::{Kind, Token, tokens};
use crate::lang::syntax::{Clause, Definition, Expr, Form, Lambda, Operator, Statement};
use crate::source::{FileId, Span};

/// Parses `source`, which starts at byte `offset` of `file`. Mistakes stay in the tree.
pub fn parse_cell(source: &str, file: FileId, offset: usize) -> Vec<Statement> {
    let tokens = tokens(source, file, offset);
    let mut statements = Vec::new();
    let mut current = Vec::new();
    let mut open_brackets = 0usize;
    let indent = |token: &Token| {
        source[..token.span.start as usize - offset]
            .bytes()
            .rev()
            .take_while(|&byte| byte != b'\n')
            .count()
    };
    let mut last_indent = None;
    for line in tokens.split(|token| matches!(token.kind, Kind::Newline)) {
        // No bracket can hold a definition, so one that is still open was never closed.
        if !current.is_empty() && (open_brackets == 0 || starts_statement(line)) {
            statements.push(statement(&std::mem::take(&mut current)));
            open_brackets = 0;
        }
        if let Some(first) =
            line.first().filter(|first| current.is_empty() && !matches!(first.kind, Kind::Comment))
            && last_indent
                .replace(indent(first))
                .is_some_and(|last| carries_on(line, indent(first) > last))
        {
            statements.push(Statement::Show(Expr::broken(not_carried_on(), first.span)));
            continue;
        }
        for token in line.iter().filter(|token| !matches!(token.kind, Kind::Comment)) {
            match token.kind {
                Kind::Mark("(" | "[" | "{") => open_brackets += 1,
                Kind::Mark(")" | "]" | "}") => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            current.push(token.clone());
        }
    }
    if !current.is_empty() {
        statements.push(statement(&current));
    }
    statements
}

/// Parses the expression of an inline directive. A mistake stays in the tree.
pub fn parse_expression(source: &str, file: FileId, offset: usize) -> Expr {
    let span = Span::new(file, offset..offset + source.len());
    parse_inline(source, span, |parser| parser.expression())
        .unwrap_or_else(|fault| Expr::broken(fault, span))
}

/// Parses the clauses of a comprehension that stand alone, as a checked formula's do.
pub fn parse_clauses(source: &str, file: FileId, offset: usize) -> Result<Vec<Clause>> {
    parse_inline(source, Span::new(file, offset..offset + source.len()), |parser| {
        let clauses = parser.clauses()?;
        match parser.tokens.first() {
            Some(first) if clauses.is_empty() => {
                Err(Fault::coded(Code::Syntax, "these are not the clauses of a comprehension")
                    .hint("write `? for n in 0..20 if n != 3`")
                    .at(first.span))
            }
            _ => Ok(clauses),
        }
    })
}

fn parse_inline<T>(
    source: &str,
    span: Span,
    rule: impl FnOnce(&mut Parser) -> Result<T>,
) -> Result<T> {
    let mut tokens = tokens(source, span.file, span.start as usize);
    tokens.retain(|token| !matches!(token.kind, Kind::Newline | Kind::Comment));
    Parser::new(&tokens, span).whole(rule)
}

/// Whether a line looks to continue the one before it. Taken alone, `- 1` would be a value to show,
/// and the statement before it would pass without its last term.
fn carries_on(line: &[Token], is_indented: bool) -> bool {
    match line {
        [Token { kind: Kind::Operator(Operator::Minus), span, .. }, next, ..] => {
            is_indented || next.span.start > span.end
        }
        [first, ..] => {
            matches!(first.kind, Kind::Operator(_) | Kind::Mark("."))
                || first.is("then")
                || first.is("else")
        }
        [] => false,
    }
}

fn not_carried_on() -> Fault {
    Fault::coded(Code::Syntax, "a statement does not carry on to this line")
        .hint("put round brackets around an expression of several lines")
}

fn starts_statement(line: &[Token]) -> bool {
    line.first().is_some_and(|token| token.is("assert")) || definition_head(line).is_some()
}

/// The number of tokens before the `=`, if these start as a definition does.
fn definition_head(tokens: &[Token]) -> Option<usize> {
    let equals = tokens.iter().position(|token| token.is("="))?;
    let shaped = match &tokens[..equals] {
        [_] => true,
        [_, open, inside @ .., close] => {
            open.is("(") && close.is(")") && !inside.iter().any(|token| token.is("("))
        }
        _ => false,
    };
    (shaped && matches!(tokens[0].kind, Kind::Name)).then_some(equals)
}

fn statement(tokens: &[Token]) -> Statement {
    let (first, span) = (&tokens[0], tokens[0].span.to(tokens[tokens.len() - 1].span));
    let mut parser = Parser::new(tokens, span);
    let broken = |fault| Expr::broken(fault, span);
    if first.is("assert") {
        let (test, reason) = parser.whole(assertion).unwrap_or_else(|fault| (broken(fault), None));
        Statement::Assert { test, reason }
    } else if definition_head(tokens).is_some() {
        let body = parser.whole(definition_body).unwrap_or_else(broken);
        Statement::Define(Definition { name: first.text.into(), span: first.span, body })
    } else {
        Statement::Show(parser.whole(Parser::expression).unwrap_or_else(broken))
    }
}

fn assertion(parser: &mut Parser) -> Result<(Expr, Option<Expr>)> {
    parser.expect("assert")?;
    let test = parser.expression()?;
    let reason = if parser.eat(",") { Some(parser.expression()?) } else { None };
    Ok((test, reason))
}

fn definition_body(parser: &mut Parser) -> Result<Expr> {
    parser.name()?;
    let parameters = if parser.eat("(") { Some(parser.names(")")?) } else { None };
    parser.expect("=")?;
    let body = parser.expression()?;
    Ok(match parameters {
        Some(parameters) => {
            Expr { span: body.span, form: Form::Lambda(Arc::new(Lambda::new(parameters, body))) }
        }
        None => body,
    })
}
