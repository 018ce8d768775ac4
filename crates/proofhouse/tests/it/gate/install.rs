//! How the Action gets its program, and how the npm package starts one.

use std::process::Command;

use super::assert_has;
use crate::support::{Project, Ran};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
const COMMIT: &str = "1111111111111111111111111111111111111111";

const CURL: &str = r#"#!/bin/bash
while [[ $1 != --output ]]; do shift; done
file=$HOME/release/${5#https://forge.test/o/r/releases/download/$TAG/}
if cp "$file" "$2" 2>/dev/null; then echo "${STATUS:-200}"; else echo 404; fi
"#;
const PACK: &str = r#"
name=proofhouse-$TAG-x86_64-unknown-linux-musl
mkdir release "$name" && echo released >"$name/proofhouse"
tar -czf "release/$name.tar.gz" "$name"
cd release && sha256sum -- *.tar.gz >SHA256SUMS
"#;

fn shell(project: &Project, script: &str) -> Ran {
    let path = std::env::var("PATH").unwrap();
    let mut command = Command::new("bash");
    command
        .args(["-ec", script])
        .current_dir(project.path(""))
        .env_clear()
        .env("PATH", format!("{}:{path}", project.path("bin").display()))
        .env("HOME", project.path(""))
        .envs([("ROOT", ROOT), ("TAG", TAG), ("COMMIT", COMMIT)])
        .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")])
        .env("GITHUB_SERVER_URL", "https://forge.test");
    Ran::from(&mut command)
}

/// Returns a release of this version, with stand-ins for all that could reach a network.
fn released() -> Project {
    let project = Project::new();
    project
        .write("bin/curl", CURL)
        .write("bin/git", "#!/bin/sh\necho \"$COMMIT refs/tags/$TAG\"\n")
        .write("bin/rustup", "#!/bin/sh\n")
        .write("bin/cargo", "#!/bin/sh\necho built\n");
    shell(&project, &format!("chmod +x bin/*{PACK}")).exits(0);
    project
}

fn install(project: &Project, first: &str, reference: &str) -> Ran {
    let line = format!("{first}\n\"$ROOT/scripts/ci-install\" o/r '{reference}' root");
    shell(project, &line)
}

#[test]
#[ignore = "needs bash"]
fn the_action_downloads_the_program_of_a_release() {
    for reference in [TAG, COMMIT] {
        let project = released();
        assert_eq!(install(&project, "", reference).exits(0).stdout, "");
        assert_eq!(project.read("root/bin/proofhouse"), "released\n");
    }
}

#[test]
#[ignore = "needs bash"]
fn the_action_builds_what_is_not_released() {
    let later = COMMIT.replace('1', "2");
    for (first, reference) in [
        ("", "main"),
        ("", ""),
        ("", later.as_str()),
        ("rm release/*", TAG),
        ("RUNNER_ARCH=X86", TAG),
    ] {
        let ran = install(&released(), first, reference).exits(0);
        assert_eq!(ran.stdout, "built\n", "{first} {reference}");
    }
}

#[test]
#[ignore = "needs bash"]
fn the_action_stops_at_a_download_that_went_wrong() {
    for (first, message) in [
        ("echo more | tee -a release/*.tar.gz", "checksum"),
        (": >release/SHA256SUMS", "checksum"),
        ("rm release/*.tar.gz", "has no proofhouse-"),
        ("export STATUS=503", "the status is 503"),
    ] {
        let project = released();
        assert_has(&install(&project, first, TAG).exits(2).stderr, message);
        assert!(!project.path("root/bin/proofhouse").exists());
    }
}

#[test]
#[ignore = "needs bash and Node.js"]
fn the_npm_launcher_exits_as_the_program_does() {
    let project = Project::new();
    let launch = r#"
        cp "$ROOT/packaging/npm/proofhouse.js" .
        folder=node_modules/proofhouse-$(node -p 'process.platform + "-" + process.arch')
        [[ ! -f program ]] || { mkdir -p "$folder" && install program "$folder/proofhouse"; }
        node proofhouse.js 'two words'
    "#;
    assert_has(&shell(&project, launch).exits(2).stderr, "is not installed");
    for (program, code) in [
        ("test \"$1\" = 'two words'", 0),
        ("exit 3", 3),
        ("kill -KILL $$", 137),
        // The signal goes to the launcher alone, which must pass it on and wait.
        (
            "trap 'exit 7' INT; kill -INT $PPID; for _ in $(seq 100); do sleep 0.1; done",
            7,
        ),
    ] {
        project.write("program", format!("#!/bin/sh\n{program}\n"));
        shell(&project, launch).exits(code);
    }
}
