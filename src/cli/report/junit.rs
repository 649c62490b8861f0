//! The report in JUnit's XML: a suite for each file.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Console, Rerun, Style, details};
use crate::interpreter::Verdict;
use crate::testing::CaseResult;

pub(super) fn write(results: &[CaseResult], rerun: &Rerun<'_>, console: &mut Console) {
    let style = Style { ascii: false, ..console.out_style.plain() };
    let mut report = Report::new("puz");
    for file in results.chunk_by(|one, next| one.file() == next.file()) {
        let mut suite = TestSuite::new(&*style.clean(file[0].file()));
        suite.add_test_cases(file.iter().map(|result| case(result, rerun, style)));
        report.add_test_suite(suite);
    }
    match report.to_string() {
        Ok(xml) if console.out_style.ascii => {
            let in_ascii =
                |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
            console.write(xml.chars().map(in_ascii).collect::<String>().as_bytes());
        }
        Ok(xml) => console.write(xml.as_bytes()),
        Err(error) => console.error(error),
    }
}

fn case(result: &CaseResult, rerun: &Rerun<'_>, style: Style) -> TestCase {
    let reason = style.clean(result.reason().unwrap_or_default());
    let mut status = match result.verdict() {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped | Verdict::Todo => TestCaseStatus::skipped(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::BadInput | Verdict::Interrupted => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    match (result.verdict(), result.errors().next()) {
        (Verdict::Skipped, _) => drop(status.set_message(&*reason)),
        (Verdict::Todo, _) => drop(status.set_message(format!("todo: {reason}"))),
        (_, Some(first)) => {
            status.set_type(first.code().name()).set_message(&*style.clean(first.message()));
            status.set_description(details(result, rerun, style));
        }
        (_, None) => {}
    }
    let mut case = TestCase::new(&*style.clean(result.name()), status);
    case.set_classname(&*style.clean(result.file()));
    case
}
