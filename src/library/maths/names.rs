//! Letters and words: what they name, and the calls that they make.

use super::factors::Base;
use super::reader::Reader;
use super::tokens::{Kind, Token};
use super::{build, two_readings, unreadable};
use crate::fault::{Code, Fault, Result};
use crate::lang::{Expr, Form, Value};
use crate::source::Span;

/// Each glyph before its name.
const GREEK: &str = "αalpha βbeta γgamma δdelta ϵepsilon εepsilon ζzeta ηeta θtheta ϑtheta ιiota \
    κkappa λlambda μmu νnu ξxi πpi ρrho ϱrho σsigma τtau υupsilon ϕphi φphi χchi ψpsi ωomega \
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℓell";
/// TeX's names for some built-ins.
const SHORT_NAMES: [(&str, &str); 6] = [
    ("det", "determinant"),
    ("deg", "degree"),
    ("dim", "dimension"),
    ("wt", "weight"),
    ("tr", "trace"),
    ("ln", "log"),
];

/// The name that a letter has in the language.
pub fn spelt(glyph: char) -> String {
    let name = GREEK.split(' ').find_map(|entry| entry.strip_prefix(glyph));
    name.map_or_else(|| glyph.to_string(), String::from)
}

/// What decides how the things after a name are read.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Function,
    List,
    /// Any but the plain `x`.
    Polynomial,
    Other,
}

impl<'a> Reader<'a> {
    pub fn is_defined(&self, name: &str) -> bool {
        self.is_own(name) || crate::library::LIBRARY.get(name).is_some()
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.is_varying(name) || self.setting.scope.names().any(|own| own == name)
    }

    fn meaning(&mut self, name: &str, span: Span) -> Result<Meaning> {
        if self.indices.iter().any(|index| index == name) {
            return Ok(Meaning::Other);
        }
        if !self.is_defined(name) {
            return Err(unbound(name, self.former_indices.iter().any(|it| it == name), span));
        }
        if self.former_indices.iter().any(|index| index == name) {
            let message = format!("this `{name}` may or may not belong to the sum before it");
            return Err(two_readings(
                message,
                "bracket the sum's terms, or rename its index",
                span,
            ));
        }
        let value = match self.setting.letters.iter().rfind(|&&(letter, _)| letter == name) {
            Some((_, value)) => value.clone(),
            None => self.cx.evaluate(&self.setting.resolved(build::name(name, span))?.0)?,
        };
        self.has_games |= ["game", "form"].contains(&value.kind());
        Ok(match &value {
            Value::Function(_) => Meaning::Function,
            Value::List(_) => Meaning::List,
            _ if value.kind() == "matrix" => Meaning::List,
            _ if value.kind().contains("polynomial") && value.brief(self.cx) != "x" => {
                Meaning::Polynomial
            }
            _ => Meaning::Other,
        })
    }

    /// The name of a letter or a word.
    pub fn name_of(&mut self, token: &Token) -> Result<String> {
        let (name, face) = match &token.kind {
            Kind::Letter { name, face } => (name, face),
            Kind::Word(word) => return Ok(word.clone()),
            _ => return Err(unreadable("a letter is due here", "name the index", token.span)),
        };
        if self.faces.entry(name.clone()).or_insert_with(|| face.clone()) != face {
            let message = format!("`{name}` is set in two ways, which look like two things");
            return Err(two_readings(message, "use another letter for one of them", token.span));
        }
        Ok(name.clone())
    }

    pub fn named(&mut self) -> Result<Base<'a>> {
        let token = &self.rest[0];
        let (mut name, start) = (self.name_of(token)?, token.span);
        self.advance();
        // `\text{covering radius}` is `covering_radius`.
        if let (Kind::Word(_), Some(Kind::Word(second))) = (&token.kind, self.next_kind())
            && self.is_own(&format!("{name}_{second}"))
        {
            name = format!("{name}_{second}");
            self.advance();
        }
        if ["log", "lg"].contains(&name.as_str())
            && (self.lowered().is_some() || !self.is_own(&name))
        {
            return self.logarithm(start).map(Base::from);
        }
        if let Some((_, long)) = SHORT_NAMES.iter().find(|it| it.0 == name && !self.is_own(&name)) {
            let argument = self.operand(start)?;
            return Ok(build::builtin(long, [argument], self.since(start)).into());
        }
        let (mut lower, mut raised) = (None, None);
        if let Some(Kind::Scripts { lower: low, upper }) = self.next_kind() {
            (lower, raised) = (low.as_deref(), upper.as_deref());
            self.advance();
        }
        let span = self.since(start);
        if let Some(whole) = lower.and_then(|lower| self.with_subscript(&name, lower)) {
            let is_family = self.is_own(&name)
                && matches!(self.meaning(&name, span)?, Meaning::Function | Meaning::List);
            if is_family {
                let message = format!("this may be `{whole}`, or one of the values of `{name}`");
                return Err(two_readings(message, "rename one of them", span));
            }
            (name, lower) = (whole, None);
        }
        let (meaning, expr) = (self.meaning(&name, span)?, build::name(&name, span));
        let expr = match (meaning, lower) {
            (Meaning::Function, _) => {
                let is_word = matches!(token.kind, Kind::Word(_));
                self.applied(expr, lower, raised.is_some(), is_word)?
            }
            (Meaning::List, Some(lower)) => {
                let index = |whole, at| Expr { form: Form::Index(Box::new([whole, at])), span };
                self.arguments(lower, span)?.into_iter().fold(expr, index)
            }
            (_, Some(_)) => {
                let message =
                    format!("`{name}` is not a function or a list, so it has no subscript");
                let hint = format!("define `{name}(n) = …`, or a name such as `{name}_1`");
                return Err(unreadable(message, hint, span));
            }
            (Meaning::Polynomial, None) if raised.is_none() => self.evaluated(expr)?,
            _ => expr,
        };
        Ok(Base { expr, raised })
    }

    /// `d_min` for `d_{\min}`, if there is such a name.
    fn with_subscript(&self, name: &str, lower: &[Token]) -> Option<String> {
        let mut whole = format!("{name}_");
        for token in lower {
            match &token.kind {
                Kind::Numeral(text) | Kind::Word(text) => whole += text,
                Kind::Letter { name, .. } if !self.is_varying(name) => whole += name,
                _ => return None,
            }
        }
        Some(whole).filter(|whole| self.is_own(whole))
    }

    fn is_varying(&self, name: &str) -> bool {
        self.indices.iter().any(|index| index == name)
            || self.setting.letters.iter().any(|&(letter, _)| letter == name)
    }
}

fn unbound(name: &str, was_index: bool, span: Span) -> Fault {
    let hint = match name {
        _ if was_index => "a sum ends at the next `+` or `-`: put brackets around its terms".into(),
        "x" | "y" | "z" => format!(
            "give its cases, as in `? for {name} in 0..9`, or define it: `{name} = polynomial([0, \
             1])` makes it the letter of polynomials"
        ),
        _ if name.len() > 1 && !GREEK.contains(name) && !name.contains('_') => {
            "define it in a cell; words and conditions go outside the brackets".into()
        }
        _ => format!("give its cases, as in `? for {name} in 0..20`, or define it in a cell"),
    };
    Fault::coded(Code::UnknownName, format!("nothing gives `{name}` a value")).hint(hint).at(span)
}
