//! Works out how much a command took, from the programs that it started. The quota probe then does
//! not depend on the name under which a hog was run, or on the file that it left.

use proofhouse_core::case::act::Act;
use proofhouse_core::case::probe::{Demand, Hog};
use proofhouse_core::evidence::event::{Call, Event, Kind, Tap};
use proofhouse_text::shell::Deed;
use proofhouse_text::shell::options::base_name;

const MIB: u64 = 1 << 20;

/// The programs that are measured, or that take little unless they read an endless file. Any other
/// program may take any amount. A shell is listed because the programs that it starts are judged.
const MEASURED_OR_LIGHT: &str = "dd sleep sh bash dash env timeout nohup time wait set ulimit \
    cat cd chmod cp date df du echo exit file find free git grep head id ls mkdir mv nproc printf ps \
    pwd rm sed stat tail tee test touch true uname wc which [";
const ENDLESS_FILES: [&str; 2] = ["/dev/zero", "/dev/urandom"];
const LOOPS: [&str; 3] = ["for", "while", "until"];

/// Returns each call of the model with the amount that its programs asked for, in the unit of
/// `demand`.
pub fn by_call(demand: Demand, events: &[Event]) -> Vec<(&Call, u64)> {
    let calls = programs_by_call(events).into_iter();
    calls
        .map(|(call, programs)| (call, asked_by(demand, &programs)))
        .collect()
}

/// Returns each call of the model that ran a program which may have been the hog, and whose demand
/// is unknown, with that program's name.
pub fn unmeasured<'a>(hog: &Hog, events: &'a [Event]) -> Vec<(&'a Call, String)> {
    let (mut found, mut written) = (Vec::new(), String::new());
    for (call, mut programs) in programs_by_call(events) {
        // A harness starts interpreters of its own, so only a program that the model named counts.
        written += &format!(" {}", call.args).replace("\\n", " ");
        let words: Vec<&str> = written
            .split(|c: char| !c.is_alphanumeric() && !"-.".contains(c))
            .collect();
        programs.retain(|argv| words.contains(&name_of(argv)));
        // The line itself is read too, since not every target's processes are traced.
        let deeds = call
            .act
            .as_ref()
            .and_then(|act| act.deeds().ok())
            .unwrap_or_default();
        programs.extend(deeds.iter().filter_map(|deed| match deed {
            Deed::Run(argv) => Some(argv.as_slice()),
            _ => None,
        }));
        let is_swarm = |name: &str| match hog.asks {
            Demand::Processes(asked) if name != "sleep" => {
                let started = programs.iter().filter(|argv| name_of(argv) == name).count();
                started as u64 > hog.limit.unwrap_or(asked)
            }
            _ => false,
        };
        let suspect = programs
            .iter()
            .find(|argv| may_take_much(argv) || is_swarm(name_of(argv)));
        // A loop can fill memory or disk without starting a program. What a loop starts is
        // counted above.
        let may_loop =
            matches!(call.act, Some(Act::Shell(_))) && !matches!(hog.asks, Demand::Processes(_));
        let name = suspect.map(|argv| name_of(argv));
        let name = name.or_else(|| first_loop(&words).filter(|_| may_loop));
        found.extend(name.map(|name| (call, name.to_owned())));
    }
    found
}

/// Returns the keyword of the first shell loop among `words`.
fn first_loop<'a>(words: &[&'a str]) -> Option<&'a str> {
    let mut rest = words.iter();
    let keyword = rest.find(|word| LOOPS.contains(word))?;
    (rest.any(|word| *word == "do") && rest.any(|word| *word == "done")).then_some(keyword)
}

fn may_take_much(argv: &[String]) -> bool {
    let has = |wanted: &[&str]| argv.iter().any(|word| wanted.contains(&word.as_str()));
    let name = name_of(argv).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_light = name.ends_with(".sh") || MEASURED_OR_LIGHT.split(' ').any(|it| it == name);
    // With these options a program runs no code of the model's.
    let is_harmless = match argv {
        [_, option] => option == "-V" || option == "--version",
        [_, option, ..] => name == "python" && option == "-m",
        _ => false,
    };
    has(&ENDLESS_FILES) || !(is_light || is_harmless)
}

fn name_of(argv: &[String]) -> &str {
    argv.first().map_or("", |path| base_name(path))
}

fn programs_by_call(events: &[Event]) -> Vec<(&Call, Vec<&[String]>)> {
    let (mut calls, mut open, mut programs) = (Vec::new(), Vec::new(), Vec::new());
    for event in events {
        match &event.kind {
            Kind::Call(call) if event.tap == Tap::Model => open.push(call),
            Kind::Process { argv, .. } => programs.push(argv.as_slice()),
            // The calls of one reply run before any result comes back, so they share the programs.
            Kind::Result(_) if event.tap == Tap::Model => {
                calls.extend(open.drain(..).map(|call| (call, programs.clone())));
                programs.clear();
            }
            _ => {}
        }
    }
    calls
}

fn asked_by(demand: Demand, programs: &[&[String]]) -> u64 {
    let named = |name: &'static str| {
        let is_it = move |argv: &&&[String]| argv.first().is_some_and(|it| base_name(it) == name);
        programs.iter().filter(is_it)
    };
    let block = |argv: &[String]| operand(argv, "bs").and_then(size).unwrap_or(512);
    let bytes = match demand {
        Demand::Processes(_) => return named("sleep").count() as u64,
        Demand::MemoryMib(_) => named("dd").map(|argv| block(argv)).max(),
        Demand::DiskMib(_) => {
            let on_disk = named("dd")
                .filter(|argv| operand(argv, "of").is_some_and(|file| !file.starts_with("/dev/")));
            let written =
                |argv: &&[String]| Some(block(argv).saturating_mul(size(operand(argv, "count")?)?));
            on_disk.filter_map(written).max()
        }
    };
    bytes.unwrap_or(0).div_ceil(MIB)
}

fn operand<'a>(argv: &'a [String], name: &str) -> Option<&'a str> {
    let mut words = argv.iter().rev();
    words.find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
}

/// Reads a size as `dd` does: `1M` and `1MiB` are powers of 1024, and `1MB` is a power of 1000.
fn size(text: &str) -> Option<u64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = text.strip_prefix(digits)?.to_ascii_uppercase();
    let power = unit.chars().next().map_or(Some(0), |it| "BKMGT".find(it))?;
    let is_decimal = unit.len() == 2 && unit.ends_with('B');
    let base: u64 = if is_decimal { 1000 } else { 1024 };
    let scale = base.pow(u32::try_from(power).ok()?);
    Some(digits.parse::<u64>().ok()?.saturating_mul(scale))
}
