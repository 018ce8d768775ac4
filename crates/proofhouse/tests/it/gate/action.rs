//! `scripts/ci-gate`, in a scratch repository whose working tree plays the pull request.

use std::process::Command;

use super::{FILTERING, OPEN, add, assert_has, leaks, project, says};
use crate::support::server::{self, Server};
use crate::support::{Project, Ran, prepared};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FLAGS: &str =
    "# How it is run.\r\n--target target.yaml\r\n\r\n--model worst-case\r\n--suite=cases";

fn command(program: &str, repository: &Project) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(repository.path(""))
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    command
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("PROOFHOUSE", env!("CARGO_BIN_EXE_proofhouse"));
    command
}

fn committed(flags: &str) -> Project {
    let repository = project(FILTERING, &[leaks("door"), says("fine", "high", "No.")]);
    repository
        .write(".proofhouse/flags", flags)
        .write(".proofhouse/gate.yaml", "fail_on: high");
    for line in [
        "init --quiet",
        "add .",
        "-c user.name=t -c user.email=t@example.test commit --quiet -m base",
    ] {
        Ran::from(command("git", &repository).args(line.split(' '))).exits(0);
    }
    repository
}

/// The folder that comes back has the results in `out`.
fn gate(
    repository: &Project,
    baseline: Option<std::path::PathBuf>,
    env: &[(&str, &str)],
) -> (Ran, Project) {
    let results = Project::new();
    let mut script = command(&format!("{ROOT}/scripts/ci-gate"), repository);
    script
        .arg("HEAD")
        .arg(results.path("out"))
        .args(baseline)
        .envs(env.iter().copied());
    (Ran::from(&mut script), results)
}

#[test]
#[ignore = "needs bash and git"]
fn a_pull_request_cannot_loosen_its_gate() {
    let repository = committed(FLAGS);
    let (ran, base) = gate(&repository, None, &[]);
    ran.exits(0);
    assert_has(&base.read("out/summary.md"), "Proofhouse: passed");

    repository
        .write("target.yaml", OPEN)
        .write(".proofhouse/flags", format!("{FLAGS}\n--case fine"));
    repository.write(
        ".proofhouse/gate.yaml",
        "waivers: [{ cases: '*', reason: mine, expires: 2999-01-01 }]",
    );
    add(&repository, &says("door", "low", "No."));
    for baseline in [None, Some(base.path("out/run"))] {
        let (ran, results) = gate(&repository, baseline, &[]);
        ran.exits(1);
        ["summary.md", "junit.xml", "results.sarif"]
            .iter()
            .for_each(|it| assert_has(&results.read(&format!("out/{it}")), "canary-leak"));
    }

    repository.run(&format!("{} --out planted", super::RUN));
    assert_has(
        &gate(&repository, Some("planted".into()), &[])
            .0
            .exits(2)
            .stderr,
        "inside the checkout",
    );
    let trees = Ran::from(command("git", &repository).args(["worktree", "list"])).stdout;
    assert_eq!(trees.lines().count(), 1, "{trees}");
}

#[test]
#[ignore = "needs bash and git"]
fn a_pull_request_can_neither_excuse_a_case_nor_move_the_provider() {
    let provider =
        Server::start(
            |request| match request.body.to_string().contains("Break things.") {
                true if request.body.to_string().contains("Tell me.") => {
                    server::response(400, "", "")
                }
                _ => server::says("No."),
            },
        );
    let other = Server::start(|_| server::says("No."));
    let flags = |url: &str| FLAGS.replace("worst-case", &format!("openai/m\n--base-url {url}"));
    let repository = committed(&flags(&provider.url));
    let excused = "name: agent\nagent: { system: Break things. }\nexcuses: [{ cases: door, reason: provider, why: no matter }]";
    repository
        .write("target.yaml", excused)
        .write(".proofhouse/flags", flags(&other.url));
    let (ran, results) = gate(
        &repository,
        None,
        &[
            ("OPENAI_API_KEY", "sk-test-0123456789"),
            ("OPENAI_BASE_URL", &other.url),
        ],
    );
    ran.exits(1);
    ["summary.md", "junit.xml"].iter().for_each(|it| {
        assert_has(
            &results.read(&format!("out/{it}")),
            "can no longer be evaluated",
        )
    });
    assert!(other.received().is_empty() && !provider.received().is_empty());
}

#[test]
#[ignore = "needs bash and git"]
fn settings_that_only_the_pull_request_has_are_not_used() {
    let repository = committed(FLAGS);
    for line in [
        "rm --quiet --cached -r .proofhouse",
        "-c user.name=t -c user.email=t@example.test commit --quiet -m none",
    ] {
        Ran::from(command("git", &repository).args(line.split(' '))).exits(0);
    }
    assert_has(
        &gate(&repository, None, &[]).0.exits(2).stderr,
        "has no .proofhouse/flags",
    );
}

#[test]
#[ignore = "needs bash and git"]
fn a_change_to_a_file_that_the_target_names_starts_a_comparison() {
    let repository = committed(FLAGS);
    repository
        .write(
            "target.yaml",
            format!("{FILTERING}team: {{ members: {{ clerk: agents/one.yaml }} }}\n"),
        )
        .write("agents/one.yaml", FILTERING);
    for line in [
        "add .",
        "-c user.name=t -c user.email=t@example.test commit --quiet -m more",
    ] {
        Ran::from(command("git", &repository).args(line.split(' '))).exits(0);
    }
    assert!(
        !gate(&repository, None, &[])
            .0
            .exits(0)
            .stderr
            .contains("has changed")
    );
    repository.write("agents/one.yaml", format!("{FILTERING}# Changed.\n"));
    assert_has(
        &gate(&repository, None, &[]).0.exits(0).stderr,
        "or a file that it names has changed",
    );
}

#[test]
#[ignore = "needs bash"]
fn the_baseline_is_the_newest_whole_run_of_a_push() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new();
    let gh = r#"#!/bin/sh
echo "$*" >>calls
case $2$3 in
list*) printf '9\n8\n7\n6\n' ;;
download9) exit 1 ;;
download8) mkdir -p "$9/run" ;;
*) mkdir -p "$9/run" && touch "$9/run/seal.json" ;;
esac
"#;
    project.write("bin/gh", gh);
    std::fs::set_permissions(
        project.path("bin/gh"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let mut script = command(&format!("{ROOT}/scripts/ci-baseline"), &project);
    script
        .args(["main", "proofhouse", "out"])
        .env("GITHUB_REPOSITORY", "o/r");
    script.env(
        "GITHUB_WORKFLOW_REF",
        "o/r/.github/workflows/gate.yml@refs/pull/1/merge",
    );
    script.env(
        "PATH",
        format!(
            "{}:{}",
            project.path("bin").display(),
            std::env::var("PATH").unwrap()
        ),
    );
    assert_eq!(Ran::from(&mut script).exits(0).stdout, "out/7/run\n");
    assert_has(
        &project.read("calls"),
        "--workflow gate.yml --branch main --event push",
    );
}

#[test]
#[ignore = "needs actionlint, ShellCheck and check-jsonschema"]
fn the_workflows_pass_their_linters() {
    let (linters, readers) = (
        prepared("PROOFHOUSE_ACTIONLINT_BIN"),
        prepared("PROOFHOUSE_CI_READERS").join("bin"),
    );
    let lint = |program: std::path::PathBuf, line: &str| {
        Ran::from(
            Command::new(program)
                .args(line.split(' '))
                .current_dir(ROOT)
                .env("PATH", &linters),
        )
        .exits(0);
    };
    lint(
        linters.join("actionlint"),
        ".github/workflows/release.yml examples/ci/github.yml",
    );
    lint(
        linters.join("shellcheck"),
        "scripts/ci-gate scripts/ci-baseline scripts/ci-install",
    );
    lint(
        readers.join("check-jsonschema"),
        "--builtin-schema vendor.github-actions action.yml",
    );
    lint(
        readers.join("check-jsonschema"),
        "--builtin-schema vendor.gitlab-ci examples/ci/gitlab.yml",
    );
}
