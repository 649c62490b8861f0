//! The report in JUnit's XML, with a `<testsuite>` for each file. It uses only what Jenkins' schema allows.

use std::collections::HashSet;
use std::time::Duration;

use puz::interpreter::Verdict;

use super::{RerunOptions, failure_details};
use crate::terminal::{Console, Style};
use crate::test::case::CaseResult;

/// Writes the whole document. The results of each file must be adjacent.
pub(super) fn write(results: &[CaseResult], rerun: &RerunOptions, console: &mut Console) {
    let style = console.out_style.plain();
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"puz\" {}>\n", total_attributes(results));
    for file_results in results.chunk_by(|one, next| one.file == next.file) {
        xml += &suite_element(file_results, rerun, style);
    }
    xml += "</testsuites>\n";
    console.write(xml.as_bytes());
}

/// Returns the `<testsuite>` for the results of one file, of which there is at least one.
fn suite_element(results: &[CaseResult], rerun: &RerunOptions, style: Style) -> String {
    let name = escape_attribute(&results[0].file, style);
    let totals = total_attributes(results);
    let skipped = count_verdicts(results, &[Verdict::Skipped, Verdict::Todo]);

    let mut xml = format!("  <testsuite name=\"{name}\" {totals} skipped=\"{skipped}\">\n");
    let mut taken_names = HashSet::new();
    for result in results {
        xml += &case_element(result, &distinct_name(result, &mut taken_names), rerun, style);
    }
    xml + "  </testsuite>\n"
}

fn count_verdicts(results: &[CaseResult], verdicts: &[Verdict]) -> usize {
    results.iter().filter(|result| verdicts.contains(&result.verdict)).count()
}

/// Returns the attributes that `<testsuites>` and `<testsuite>` share.
fn total_attributes(results: &[CaseResult]) -> String {
    let tests = results.len();
    let failures = count_verdicts(results, &[Verdict::Failed]);
    let errors = count_verdicts(results, &[Verdict::BadInput, Verdict::Interrupted]);
    let seconds = results.iter().map(|result| result.duration).sum::<Duration>().as_secs_f64();
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{seconds:.3}\"")
}

/// Returns a name for the case that is not in `taken`, and adds it there. GitLab keeps only one case of each
/// name, so a second `opening` becomes `opening (line 12)`.
fn distinct_name(result: &CaseResult, taken: &mut HashSet<String>) -> String {
    let mut name = result.name.clone();
    if taken.contains(&name) {
        name += &format!(" (line {})", result.line);
    }
    while !taken.insert(name.clone()) {
        name += &format!(" ({})", taken.len());
    }
    name
}

/// Returns the `<testcase>` for one result, under this `name`.
fn case_element(result: &CaseResult, name: &str, rerun: &RerunOptions, style: Style) -> String {
    let reason = escape_attribute(result.reason.as_deref().unwrap_or_default(), style);
    let with_details = |tag: &str, kind: &str, message: &str| {
        let details = escape_text(&failure_details(result, rerun, allowing_unicode(style)), style);
        format!("<{tag} type=\"{kind}\" message=\"{}\">{details}</{tag}>", escape_attribute(message, style))
    };
    let content = match (result.verdict, result.errors().next()) {
        (Verdict::Passed, _) => String::new(),
        (Verdict::Skipped, _) => format!("<skipped message=\"{reason}\"/>"),
        (Verdict::Todo, _) => format!("<skipped message=\"todo: {reason}\"/>"),
        (Verdict::Interrupted, _) => with_details("error", "interrupted", "interrupted"),
        (Verdict::Failed, Some(first)) => with_details("failure", first.code().name(), first.message()),
        (Verdict::BadInput, Some(first)) => with_details("error", first.code().name(), first.message()),
        (Verdict::Failed | Verdict::BadInput, None) => with_details("failure", "failed", "failed"),
    };

    let name = escape_attribute(name, style);
    let file = escape_attribute(&result.file, style);
    let seconds = result.duration.as_secs_f64();
    format!("    <testcase name=\"{name}\" classname=\"{file}\" time=\"{seconds:.3}\">{content}</testcase>\n")
}

/// Returns `style` without `--ascii`. [`escape_text`] honours that option later, with character references,
/// which lose nothing.
fn allowing_unicode(style: Style) -> Style {
    Style { ascii: false, ..style }
}

/// Returns any text as the value of an attribute, with its unsafe characters spelled out.
fn escape_attribute(text: &str, style: Style) -> String {
    escape_text(&allowing_unicode(style).escape(text), style)
}

/// Escapes text that is already safe to show for XML. Tabs are escaped too, as an XML reader would turn a
/// bare tab in an attribute into a space.
fn escape_text(text: &str, style: Style) -> String {
    let mut xml = String::new();
    for c in text.chars() {
        match c {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '"' => xml += "&quot;",
            _ if c == '\t' || (style.ascii && !c.is_ascii()) => xml += &format!("&#{};", u32::from(c)),
            _ => xml.push(c),
        }
    }
    xml
}
