//! The drivers: programs that read puz's questions, call a student's methods, and print the answers.

use std::collections::BTreeSet;

use super::sources::Language;

const JAVA_PARTS: [&str; 5] = [
    include_str!("../drivers/java/Driver.java"),
    include_str!("../drivers/java/DriverForAccordion.java"),
    include_str!("../drivers/java/DriverCardFactory.java"),
    include_str!("../drivers/java/DriverForDinosaurs.java"),
    include_str!("../drivers/java/DriverReflection.java"),
];

/// Returns the source of a language's built-in driver, as one file that a teacher can edit.
pub(crate) fn built_in(language: Language) -> String {
    if language == Language::Python {
        return include_str!("../drivers/driver.py").to_owned();
    }
    let lines = JAVA_PARTS.iter().flat_map(|part| part.lines());
    let (imports, code): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with("import "));
    let imports: BTreeSet<&str> = imports.into_iter().collect();
    imports.into_iter().chain(code).flat_map(|line| [line, "\n"]).collect()
}

/// Returns the name that a teacher's file must have to replace a language's built-in driver.
pub(crate) fn file_name(language: Language) -> &'static str {
    match language {
        Language::Java => "Driver.java",
        Language::Python => "driver.py",
    }
}
