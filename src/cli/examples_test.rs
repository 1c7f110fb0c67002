//! Every command's help shows examples, and the program accepts each of them.

use anyhow::{Context, Result, ensure};
use clap::{Command, CommandFactory, Parser};
use regex::Regex;

use super::Arguments;

/// The lines of the `Examples:` block, with continued ones joined.
fn example_lines(command: &Command) -> Vec<String> {
    // Wide enough that no line is wrapped.
    let help = command.clone().term_width(1000).render_long_help().to_string();
    let help = Regex::new(r"\\\n\s*").unwrap().replace_all(&help, "");
    let block = help.lines().map(str::trim).skip_while(|line| *line != "Examples:").skip(1);
    block.take_while(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// The words of each `rkw` command in `line`, if it can be pasted into a shell and the program accepts them.
fn parse(line: &str) -> Result<Vec<Vec<String>>> {
    // Otherwise a remark would pass as more words of a query.
    ensure!(!Regex::new(r"  [^ #]")?.is_match(line), "start a remark with #");
    let words = shlex::split(line).context("a quote is not closed")?;
    let mut commands = Vec::new();
    for part in words.split(|word| ["|", ">", "&&"].contains(&word.as_str())) {
        if let Some(start) = part.iter().position(|word| word == "rkw") {
            Arguments::try_parse_from(&part[start..])?;
            commands.push(part[start..].to_vec());
        }
    }
    ensure!(!commands.is_empty(), "this does not run rkw");
    Ok(commands)
}

/// `path` is the names that lead to `command`, starting with `rkw`.
fn collect_faults(command: &Command, path: &[String], faults: &mut Vec<String>) {
    let mut is_shown = false;
    for line in example_lines(command) {
        match parse(&line) {
            Ok(commands) => is_shown |= commands.iter().any(|words| words.starts_with(path)),
            Err(error) => faults.push(format!("{line}: {error}")),
        }
    }
    if !is_shown {
        faults.push(format!("`{} --help` has no `Examples:` block that shows it", path.join(" ")));
    }
    for subcommand in command.get_subcommands() {
        let path = [path, &[subcommand.get_name().to_owned()]].concat();
        collect_faults(subcommand, &path, faults);
    }
}

#[test]
fn every_command_shows_examples_that_parse() {
    let mut faults = Vec::new();
    collect_faults(&Arguments::command(), &["rkw".to_owned()], &mut faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
