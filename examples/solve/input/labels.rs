//! The labels that pandas, R and people put beside the rows and above the columns.

use super::line::Line;
use super::rows::is_strange;

/// Whether `labels` count up from 0 or 1, bare or as in `r1` and `[1,]`.
fn count_up(labels: &[&str]) -> bool {
    let Some(at) = labels[0].find(['0', '1']) else { return false };
    let (before, from, after) = (&labels[0][..at], labels[0].contains('1'), &labels[0][at + 1..]);
    (usize::from(from)..).zip(labels).all(|(n, label)| *label == format!("{before}{n}{after}"))
}

/// How many of `labels` cannot be cells. One alone may be a mistyped cell.
fn strangers(labels: &[&str]) -> usize {
    labels.iter().filter(|label| is_strange(label)).count()
}

/// Removes the rows' labels and the columns' numbers, and says whether the rows had labels.
/// Columns' names are left, since they are a title.
pub fn remove(lines: &mut Vec<Line<'_>>) -> bool {
    // The body is the largest run of lines that are alike, and cells after their first field.
    let kind = |line: &Line<'_>| (line.shape(), line.is_row_from(1));
    let (mut body, mut most, mut at) = (0..0, 0, 0);
    for run in lines.chunk_by(|a, b| kind(a) == kind(b)) {
        let cells = run.len() * run[0].cells.len();
        if run[0].is_row_from(1) && cells >= most {
            (body, most) = (at..at + run.len(), cells);
        }
        at += run.len();
    }
    let Some(first) = lines[body.clone()].first() else { return false };
    let header = body.start.checked_sub(1).map(|above| &lines[above]);

    // A header that is one field short, and starts with an empty one or counts the columns.
    let is_over = |line: &Line<'_>| line.margins()[0] > first.margins()[0] || count_up(&line.cells);
    let has_corner = header.is_some_and(|h| h.cells.len() + 1 == first.cells.len() && is_over(h));
    let labels: Vec<_> = lines[body.clone()].iter().map(|line| line.cells[0]).collect();
    let are_numbers = count_up(&labels) && (has_corner || strangers(&labels) > 1);
    let are_names = has_corner && strangers(&labels) == labels.len();
    // Among spaces, a name in the first column may be the first word of a title.
    let are_labels = first.separator.is_some_and(|sign| are_numbers || are_names && sign != ' ');
    let cols = first.cells.len() - usize::from(are_labels);
    let has_numbers = header.is_some_and(|header| {
        let numbers = &header.cells[header.cells.len().saturating_sub(cols)..];
        numbers.len() == cols && count_up(numbers) && (are_labels || strangers(numbers) > 1)
    });

    if are_labels {
        lines[body.clone()].iter_mut().for_each(|line| line.cells = line.cells[1..].into());
    }
    if has_numbers {
        lines.remove(body.start - 1);
    }
    are_labels
}
