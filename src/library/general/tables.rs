//! Tables of an author's own data.

use std::rc::Rc;

use crate::exhibit::{Exhibit, Notation, Table};
use crate::fault::{Fault, Result};
use crate::lang::{Builtin, Context, List, Value};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("table(rows, columns, labels)", table)
            .summary(
                "A table of records, or of lists. `columns` gives the headings, and `labels` a \
                 name for each row.",
            )
            .example(
                r#"table([[1, 1], [2, 4]], columns: ["n", "square"])"#,
                "n  square\n─  ──────\n1       1\n2       4",
            ),
    ]
}

fn table(
    cx: &mut Context,
    rows: Value,
    columns: Option<Rc<List>>,
    labels: Option<Rc<List>>,
) -> Result<Exhibit> {
    let mut table = match rows.exhibit_as_data(cx)? {
        Exhibit::Table(table) => table,
        Exhibit::Formula(Notation::List(rows) | Notation::Set(rows)) => {
            Table { rows: rows.into_iter().map(cells).collect::<Result<_>>()?, ..Table::default() }
        }
        _ => {
            return Err(rows
                .mismatch::<Rc<List>>()
                .hint("give a list of records, or a list of lists"));
        }
    };
    if let Some(columns) = columns {
        table.columns = notations(&columns, cx)?;
    }
    let width = table.width();
    let header = Some(&table.columns).filter(|columns| !columns.is_empty());
    if let Some(short) = header.into_iter().chain(&table.rows).find(|row| row.len() != width) {
        return Err(Fault::new(format!(
            "this table has rows of {} and of {width} cells",
            short.len()
        ))
        .hint("give every row, and `columns`, the same length"));
    }
    if let Some(labels) = labels {
        same_length(labels.len(), table.rows.len())?;
        table
            .rows
            .iter_mut()
            .zip(notations(&labels, cx)?)
            .for_each(|(row, label)| row.insert(0, label));
        if !table.columns.is_empty() {
            table.columns.insert(0, "".into());
        }
        table.row_headers = true;
    }
    Ok(Exhibit::Table(table))
}

fn cells(row: Notation) -> Result<Vec<Notation>> {
    match row {
        Notation::List(cells) | Notation::Set(cells) => Ok(cells),
        Notation::Record(_) => Err(Fault::new("these records do not all have the same fields")
            .hint("give every row of a table the same fields")),
        single => Ok(vec![single]),
    }
}

fn notations(items: &[Value], cx: &mut Context) -> Result<Vec<Notation>> {
    items.iter().map(|item| item.notation(cx)).collect()
}

pub fn same_length(labels: usize, items: usize) -> Result<()> {
    if labels == items {
        return Ok(());
    }
    Err(Fault::new(format!("lists of {labels} and {items} items cannot be paired up"))
        .hint("give them the same length"))
}
