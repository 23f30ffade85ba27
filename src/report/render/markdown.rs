//! A document as GitHub Flavored Markdown.

use crate::report::document::{Block, Column, Document, Drawing, Figure, Table};
use crate::report::escape::markdown as escaped;
use crate::report::words::joined;

pub(in crate::report) fn markdown(Document { summary, sections }: &Document) -> String {
    let mut parts = Vec::new();
    let heading = |text: &str| format!("## {}", escaped(text));
    if let Some(summary) = summary {
        parts.extend(summary.warnings().map(|warning| format!("> **{}**", escaped(warning))));
        parts.push(format!("# {}", escaped(&summary.headline)));
        parts.extend(summary.answers.iter().chain([&summary.description]).map(|s| escaped(s)));
    }
    for section in sections {
        let answer = section.answer.iter().map(|answer| escaped(answer));
        let body: Vec<String> = answer.chain(section.text_blocks().flat_map(block)).collect();
        if !body.is_empty() && !section.heading.is_empty() {
            parts.push(heading(&section.heading));
        }
        parts.extend(body);
    }
    if let Some(summary) = summary {
        parts.push(heading("How to read this"));
        parts.extend(summary.caveats().map(|caveat| escaped(caveat)));
        if !summary.commands.is_empty() {
            // A command is one line that starts with `kings`, so it cannot close the fence.
            let commands = format!("```sh\n{}\n```", summary.commands.join("\n"));
            parts.extend([heading("To reproduce this"), commands]);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph(paragraph) => vec![escaped(paragraph)],
        Block::Table(table) => vec![escaped(&table.caption), pipe_table(table)],
        Block::Drawing(Drawing { title, lines })
        | Block::Figure(Figure { drawing: Some(Drawing { title, lines }), .. }) => {
            vec![escaped(title), format!("```text\n{lines}\n```")]
        }
        Block::Figure(_) => Vec::new(),
    }
}

fn pipe_table(table: &Table) -> String {
    let line = |cell: &dyn Fn(&Column) -> String| {
        format!("| {} |", joined(table.columns.iter().map(cell), " | "))
    };
    let headings = line(&|column| escaped(&column.heading));
    let alignments = line(&|column| if column.is_numeric { "--:" } else { "---" }.to_owned());
    let rows = (0..table.rows()).map(|row| line(&|column| escaped(&column.cells[row])));
    joined([headings, alignments].into_iter().chain(rows), "\n")
}
