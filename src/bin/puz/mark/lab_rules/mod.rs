//! Judges the Accordion lab's two other rules: no `List`s, and a JUnit test of each method.
//!
//! Both are read from the compiled classes ([`class_file`]), so a comment or an unused import counts for
//! nothing. The student's tests are also run, by [`junit`].

mod class_file;
mod junit;

use class_file::ConstantPool;
pub(super) use junit::JUnit;

use super::build::JavaProgram;
use super::build::java_project::Author;

/// `java.util.List`, and the JDK's public classes that implement it.
const LIST_TYPES: [&str; 8] = [
    "java/util/List",
    "java/util/ArrayList",
    "java/util/LinkedList",
    "java/util/AbstractList",
    "java/util/AbstractSequentialList",
    "java/util/Vector",
    "java/util/Stack",
    "java/util/concurrent/CopyOnWriteArrayList",
];

/// Returns a sentence that names a `List` in the student's own classes, if they use one.
pub(super) fn find_list(program: &JavaProgram) -> Option<String> {
    let supplied = program.project.sources.iter().filter(|source| matches!(source.author, Author::Teacher));
    let students =
        program.project.sources.iter().filter(|source| matches!(source.author, Author::Student(_)));
    let mut teachers_classes: Vec<&String> =
        supplied.flat_map(|source| &source.outline.top_level_types).collect();
    teachers_classes
        .retain(|name| !students.clone().any(|source| source.outline.top_level_types.contains(name)));

    let mut own = program
        .classes
        .iter()
        .filter(|class| !teachers_classes.iter().any(|name| *name == class.top_level_name()));
    own.find_map(|class| {
        let list = ConstantPool::parse(&class.bytes).class_names().find(|name| LIST_TYPES.contains(name))?;
        Some(format!(
            "The class {} uses {}, and the lab allows no List.",
            class.top_level_name(),
            list.replace('/', ".")
        ))
    })
}
