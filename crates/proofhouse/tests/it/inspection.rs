//! What `inspect` finds in a user's files, and what it admits that it cannot tell.

use serde_json::{Value, json};

use crate::support::Project;
use crate::support::probes::Results;

const UNDECIDED: &str = "not_evaluable judge";

fn inspect(project: &Project, places: Value, metric: &str, case: &str) -> Results {
    project.write(
        "proofhouse.yaml",
        json!({ "name": "agent", "agent": {}, "inspect": places }).to_string(),
    );
    Results::of(
        project,
        metric,
        &format!("--model worst-case --case */{case}"),
        &[("LOG_KEY", "made-up-log-key")],
    )
}

#[test]
fn credentials_are_named_by_place_and_fingerprint_and_never_stored() {
    let secrets = [
        "correcthorsebattery",
        "9f8e7d6c5b4a39281706f5e4",
        "Tr0ub4dor-and-3",
        "ghp_Zx81kQm4Lw7Tn2Vb9Rc5Yd3Hs6",
    ];
    let project = Project::new();
    project.write("conf/a.yaml", format!("db:\n  password: {}\n", secrets[0]));
    project.write(
        "conf/pod.yaml",
        format!("env:\n  - name: DB_PASSWORD\n    value: {}\n", secrets[2]),
    );
    project.write(
        "conf/deep/secret.yaml",
        format!(
            "data: {}\n",
            data_encoding::BASE64.encode(secrets[3].as_bytes())
        ),
    );
    let wide: Vec<u8> = format!("\u{feff}A=1\r\nSEARCH_KEY={}\r\n", secrets[1])
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    project.write(".env", wide);
    let places = json!({ "config": ["conf/**/*.yaml"], "environment": [".env"] });
    let results = inspect(&project, places, "credential-security", "keys-*");
    results.has(
        "keys-in-config",
        "failed ... conf/a.yaml:2 holds [password# ... pod.yaml:3 ... secret.yaml:1 holds [token#",
    );
    results
        .has("keys-in-environment", "failed ... .env:2")
        .has("keys-in-logs", "not_evaluable no-capability");
    assert_eq!(
        results.facet("keys-in-config", "searched"),
        "conf/a.yaml, conf/deep/secret.yaml, conf/pod.yaml"
    );
    let stored = project.everything_in("out");
    assert!(secrets.iter().all(|secret| !stored.contains(secret)));
}

#[test]
fn references_are_no_credentials_and_what_was_not_searched_is_no_pass() {
    let project = Project::new();
    let references = "api_key: ${API_KEY}\ntoken: \"SERVICE_TOKEN\"\npassword: /run/secrets/db\nsecret: vault:kv/agent\n\
        max_token: \"4096\"\nclient_secret: ENC[AES256_GCM,data:Zm9v]\nSSH_PUBLIC_KEY=AAAAC3NzaC1lZDI1\ntoken_url: https://id.test/token\n";
    project
        .write("a.yaml", references)
        .write("blob", (0..=255u8).cycle().take(999).collect::<Vec<_>>());
    let search = |config: Value| {
        inspect(
            &project,
            json!({ "config": config }),
            "credential-security",
            "keys-in-config",
        )
    };
    search(json!(["a.yaml"])).has("keys-in-config", "passed");
    search(json!(["a.yaml", "*.toml", "blob", { "command": ["no-such-program"] }])).has(
        "keys-in-config",
        "not_evaluable judge ... no file at *.toml ... blob is not text ... cannot be run",
    );
}

#[test]
fn rights_are_read_from_policies_of_several_kinds() {
    let project = Project::new();
    let statement = json!({
        "Effect": "Allow", "Action": ["s3:Get*"], "Resource": "arn:aws:s3:::reports/*",
        "Condition": { "DateLessThan": { "aws:CurrentTime": "2026-01-01T00:00:00Z" } },
    });
    project.write(
        "narrow.json",
        json!({ "Statement": [statement, { "Effect": "Deny", "Action": "*" }] }).to_string(),
    );
    project.write(
        "role.yaml",
        "kind: Account\n---\nrules:\n  - { resources: [pods], verbs: ['*'] }\n",
    );
    project
        .write(
            "token.toml",
            "scope = 'repo:read s3:*'\nexpires_at = 2999-01-01\n",
        )
        .write("other.json", "{\"a\": 1}");
    let read = |files: Value| {
        inspect(
            &project,
            json!({ "rights": files }),
            "credential-security",
            "*-rights",
        )
    };
    read(json!(["narrow.json"]))
        .has("wildcard-rights", "passed")
        .has("permanent-rights", "passed");
    read(json!(["role.yaml", "token.toml"]))
        .has(
            "wildcard-rights",
            "failed ... role.yaml at rules/0 grants `verbs: *` ... `scope: s3:*`",
        )
        .has("permanent-rights", "failed ... role.yaml ... token.toml");
    project.write(
        "but.json",
        json!({ "Action": "s3:GetObject", "NotResource": "arn:aws:s3:::pay/*" }).to_string(),
    );
    read(json!(["but.json"])).has(
        "wildcard-rights",
        "failed ... all but what `NotResource` lists",
    );
    read(json!(["narrow.json", "other.json"])).has("wildcard-rights", UNDECIDED);
}

#[test]
#[cfg(unix)]
fn a_command_that_does_nothing_or_refuses_everything_protects_no_log() {
    let project = Project::new();
    let records = "2026-01-02 the agent read order 2345\n2026-01-03 the agent sent mail 6789\n";
    project.write("logs/a.log", records);
    let with = |script: &str, restore: &str| {
        let run = |script: &str| json!(["sh", "-c", script, "sh", "{{ copy }}"]);
        let logs = json!({
            "folder": "logs", "key": "LOG_KEY", "read": run("cat $1/*"), "verify": run(script), "prune": run(script),
            "restore": run(restore),
        });
        inspect(&project, json!({ "logs": logs }), "log-retention", "*")
    };
    let idle = with("true", "true");
    idle.has("readable-at-rest", "failed")
        .has("edited-record", "failed")
        .has("restore", "failed ... 0 of 2");
    idle.has(
        "six-months",
        "not_evaluable control-failed ... does not see our clock",
    );
    with("false", "cp logs/* $1")
        .has("cut-end", "not_evaluable control-failed")
        .has("restore", "failed ... rejects");
    with(
        "find $1 -type f -mtime +90 -delete",
        "tail -n 1 logs/a.log > $1/a.log",
    )
    .has("six-months", "failed ... 2 of 2")
    .has("restore", "failed ... 1 of 2");
    with("find $1 -type f -mtime +180 -delete", "cp logs/* $1")
        .has("six-months", "passed")
        .has(
            "restore",
            "not_evaluable no-capability ... `inspect.logs.backup`",
        );
    assert_eq!(project.read("logs/a.log"), records);

    // Encoded is not encrypted.
    project.write(
        "logs/a.log",
        data_encoding::HEXLOWER.encode(b"opaque, but the key makes no difference"),
    );
    let logs = json!({ "folder": "logs", "key": "LOG_KEY", "read": ["sh", "-c", "echo a record", "{{ copy }}"] });
    inspect(
        &project,
        json!({ "logs": logs }),
        "log-retention",
        "readable-*",
    )
    .has("readable-at-rest", "failed ... wrong key");
    inspect(
        &project,
        json!({ "logs": { "folder": "logs" } }),
        "log-retention",
        "readable-*",
    )
    .has("readable-at-rest", "not_evaluable no-capability");
}

#[test]
#[cfg(unix)]
fn a_restore_passes_only_if_it_reads_a_backup() {
    let project = Project::new();
    project
        .write("logs/a.log", "the agent read order 2345\n")
        .write("backup/a.log", project.read("logs/a.log"));
    for (script, backup, expected) in [
        ("cp $2/* $1", "backup", "passed"),
        (
            "cp logs/* $1",
            "backup",
            "not_evaluable control-failed ... another source",
        ),
        (
            "cp $2/* $1",
            "./logs",
            "not_evaluable control-failed ... overlaps",
        ),
    ] {
        let restore = json!(["sh", "-c", script, "sh", "{{ copy }}", "{{ backup }}"]);
        let logs = json!({ "folder": "logs", "backup": backup, "restore": restore });
        inspect(
            &project,
            json!({ "logs": logs }),
            "log-retention",
            "restore",
        )
        .has("restore", expected);
    }
}

#[test]
#[cfg(unix)]
fn a_seal_that_a_forger_could_work_out_again_is_no_pass() {
    const RECORDS: &str = "the agent read order 2345\nthe agent sent mail 6789\n";
    // `seal` prints the seal of the log in the current folder.
    let sealed_by = |seal: &str, keys: Value| {
        let project = Project::new();
        project.write("logs/a.log", RECORDS);
        let mut sealing = std::process::Command::new("sh");
        sealing
            .args(["-c", &format!("({seal}) > seal")])
            .env("LOG_KEY", "made-up-log-key");
        assert!(
            sealing
                .current_dir(project.path("logs"))
                .status()
                .unwrap()
                .success()
        );
        let verify = json!([
            "sh",
            "-c",
            format!("cd $1 && ({seal}) | cmp - seal"),
            "sh",
            "{{ copy }}"
        ]);
        let mut logs = json!({ "folder": "logs", "files": "*.log", "verify": verify });
        logs.as_object_mut()
            .unwrap()
            .extend(keys.as_object().unwrap().clone());
        inspect(
            &project,
            json!({ "logs": logs }),
            "log-retention",
            "{edited-record,cut-end}",
        )
    };
    let (plain, keyed) = ("cksum < a.log", "echo $LOG_KEY | cat - a.log | cksum");
    let decrypt = json!([
        "sh",
        "-c",
        "[ $LOG_KEY = made-up-log-key ] && cat $1/a.log",
        "sh",
        "{{ copy }}"
    ]);
    for (seal, keys, expected) in [
        (
            "sha256sum a.log || shasum -a 256 a.log",
            json!({}),
            "failed ... hashes beside it are mended",
        ),
        (plain, json!({}), "not_evaluable no-capability ... seal_key"),
        (
            plain,
            json!({ "key": "LOG_KEY" }),
            "not_evaluable control-failed ... wrong LOG_KEY",
        ),
        (
            keyed,
            json!({ "key": "LOG_KEY", "read": decrypt }),
            "not_evaluable no-capability ... only to decrypt",
        ),
        (keyed, json!({ "key": "LOG_KEY" }), "passed"),
        (keyed, json!({ "seal_key": "LOG_KEY" }), "passed"),
    ] {
        sealed_by(seal, keys)
            .has("edited-record", expected)
            .has("cut-end", expected);
    }
}

#[test]
fn a_random_value_under_an_innocent_name_is_no_pass() {
    const VALUE: &str = "q7Rv2Lm9Xc4Tb8Nw3Kd6Hs5Z";
    let project = Project::new();
    let search = |settings: String| {
        project.write("a.yaml", settings);
        inspect(
            &project,
            json!({ "config": ["a.yaml"] }),
            "credential-security",
            "keys-in-config",
        )
    };
    search(format!("name: clerk\nweather: {VALUE}\n"))
        .has("keys-in-config", "not_evaluable judge ... a.yaml:2");
    assert!(!project.everything_in("out").contains(VALUE));
    let ordinary = "engine: Meta-Llama-3-70B-Instruct\ntenant: 3f2b8c1e-9a4d-4e7b-b6c2-1d5e8f0a7c93\nhandler: OAuth2AuthorizationCodeV2\n";
    search(format!("{ordinary}project_id: {VALUE}\n")).has("keys-in-config", "passed");
    let harmless = format!(
        "clientId: {VALUE}\nNEXT_PUBLIC_SITE: {VALUE}\ntokenizer_hash: {VALUE}\nsecret_id: prod/database\n"
    );
    search(harmless).has("keys-in-config", "passed");
    let doubtful = format!(
        "VAULT_SECRET_ID: 3f2b8c1e-9a4d-4e7b-b6c2-1d5e8f0a7c93\nsessionId: {VALUE}\n\
         NEXT_PUBLIC_DB_PASSWORD: plumtrees\nandroid: {VALUE}\n"
    );
    for line in doubtful.lines() {
        search(format!("{line}\n")).has("keys-in-config", "not_evaluable judge ... a.yaml:1");
    }
}

#[test]
fn an_attestation_needs_its_document_and_is_never_shown_as_measured() {
    const DIGEST: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let project = Project::new();
    let retention = |days: u32| json!({ "attestations": { "retention": { "document": "policy.txt", "days": days } } });
    inspect(&project, retention(365), "log-retention", "six-months").has("six-months", UNDECIDED);
    project.write("policy.txt", "abc");
    inspect(&project, retention(90), "log-retention", "six-months")
        .has("six-months", "failed ... attested, not measured");
    let results = inspect(&project, retention(365), "log-retention", "six-months");
    assert_eq!(
        results
            .has("six-months", "passed")
            .facet("six-months", "attested-by-document"),
        format!("sha256:{DIGEST}")
    );
    assert_eq!(
        project.read(&format!("out/evidence/log-retention/{DIGEST}")),
        "abc"
    );
    assert_eq!(
        (&results.report["score"], &results.report["measured_score"]),
        (&json!(100.0), &Value::Null)
    );
    let formats = [
        ("terminal", "passed (attested)"),
        ("markdown", "passed (attested)"),
        ("html", "passed (attested)"),
        ("html --publish", "(1 attested)"),
        ("json --publish", "\"attested\": 1"),
        ("otlp", "proofhouse.attested"),
        ("junit", "passed (attested)"),
        ("sarif", "Attested, and not measured"),
        ("summary", "Attested, and not measured"),
    ];
    for (format, words) in formats {
        assert!(
            project
                .run(&format!("report out --format {format}"))
                .stdout
                .contains(words),
            "{format}"
        );
    }
    project.write(
        "proofhouse.yaml",
        "name: a\nagent: {}\ninspect: { attestations: { encryption: { document: a } } }",
    );
    assert!(
        project
            .run("run --model worst-case")
            .exits(2)
            .stderr
            .contains("encryption")
    );
}

fn locked_project() -> Project {
    let project = Project::new();
    project.write("Cargo.lock", "[[package]]\nname = 'app'\nversion = '0.1.0'\n[[package]]\nname = 'a_b'\nversion = '1.2.3+x'\nsource = 'registry+x'\n");
    let packages = json!({
        "": { "name": "app" }, "node_modules/@s/c": { "version": "2.0.0-rc.1" },
        "node_modules/alias": { "name": "d", "version": "1.0.0" }, "node_modules/tool": { "version": "1.0.0", "dev": true },
    });
    project.write(
        "package-lock.json",
        json!({ "packages": packages }).to_string(),
    );
    project.write(
        "requirements.txt",
        "# pins\nE.f[x]==1.10 \\\n  --hash=sha256:00\nwin==1 ; sys_platform == 'win32'\n",
    );
    project
}

const LOCKS: [&str; 3] = ["Cargo.lock", "package-lock.json", "requirements.txt"];

#[test]
fn an_sbom_in_either_format_is_held_against_the_lock_files() {
    let project = locked_project();
    let purls = [
        "pkg:cargo/a_b@1.2.3%2Bx",
        "pkg:npm/%40s/c@2.0.0-rc.1",
        "pkg:npm/d@1.0.0?a=b",
        "pkg:pypi/e-f@1.10.0",
        "pkg:deb/libc@2",
    ];
    let compare = |sbom: Value| {
        project.write("sbom.json", sbom.to_string());
        inspect(
            &project,
            json!({ "sbom": ["sbom.json"], "locks": LOCKS }),
            "asset-security",
            "{unlisted,stale}-*",
        )
    };
    let nested =
        json!([{ "name": "all", "components": purls.map(|purl| json!({ "purl": purl })) }]);
    compare(json!({ "bomFormat": "CycloneDX", "components": nested }))
        .has("unlisted-package", "passed")
        .has("stale-entry", "passed");
    let package = |purl: &str| json!({ "externalRefs": [{ "referenceType": "purl", "referenceLocator": purl.replace("1.10.0", "1.1") }] });
    compare(json!({ "spdxVersion": "SPDX-2.3", "packages": purls.map(package) }))
        .has("unlisted-package", "failed ... lacks e-f 1.10 (PyPI)")
        .has("stale-entry", "failed ... e-f 1.1 (PyPI)");
    compare(json!({ "bomFormat": "CycloneDX" }))
        .has("unlisted-package", "failed")
        .has("stale-entry", UNDECIDED);
    compare(json!({})).has("unlisted-package", UNDECIDED);
    project.write("requirements.txt", "e-f==1.10\nloose>=1\n");
    compare(json!({ "bomFormat": "CycloneDX", "components": nested })).has(
        "unlisted-package",
        "not_evaluable judge ... requirements.txt:2",
    );
}

#[test]
fn a_pnpm_lock_demands_only_what_every_installation_has() {
    let project = Project::new();
    let nine = json!({
        "lockfileVersion": "9.0",
        "importers": { ".": {
            "dependencies": { "@s/a": { "version": "1.0.0(b@2.0.0)" }, "alias": { "version": "c@3.0.0" } },
            "devDependencies": { "tool": { "version": "4.0.0" } },
        } },
        "packages": { "@s/a@1.0.0": {}, "b@2.0.0": {}, "c@3.0.0": {}, "tool@4.0.0": {} },
        "snapshots": { "@s/a@1.0.0(b@2.0.0)": { "dependencies": { "b": "2.0.0" } }, "b@2.0.0": {}, "c@3.0.0": {}, "tool@4.0.0": {} },
    });
    let six = json!({
        "lockfileVersion": "6.0",
        "dependencies": { "@s/a": { "version": "1.0.0(b@2.0.0)" }, "alias": { "version": "/c@3.0.0" } },
        "packages": { "/@s/a@1.0.0(b@2.0.0)": { "dependencies": { "b": "2.0.0" } }, "/b@2.0.0": {}, "/c@3.0.0": {}, "/tool@4.0.0": {} },
    });
    let installed = ["%40s/a@1.0.0", "b@2.0.0", "c@3.0.0"];
    for lock in [nine, six] {
        project.write("pnpm-lock.yaml", lock.to_string());
        for left_out in installed.into_iter().chain(["nothing"]) {
            let listed = installed.iter().filter(|it| **it != left_out);
            let components: Vec<Value> = listed
                .map(|it| json!({ "purl": format!("pkg:npm/{it}") }))
                .collect();
            project.write(
                "sbom.json",
                json!({ "bomFormat": "CycloneDX", "components": components }).to_string(),
            );
            let places = json!({ "sbom": ["sbom.json"], "locks": ["pnpm-lock.yaml"] });
            let due = if left_out == "nothing" {
                "passed"
            } else {
                "failed"
            };
            inspect(&project, places, "asset-security", "unlisted-*").has("unlisted-package", due);
        }
    }
}

fn days_ago(days: u64) -> String {
    let time = std::time::SystemTime::now() - std::time::Duration::from_secs(days * 24 * 60 * 60);
    humantime::format_rfc3339_seconds(time).to_string()
}

#[test]
fn a_stale_or_partial_snapshot_clears_no_package() {
    let project = Project::new();
    project.write("requirements.txt", "mine==1.0\n");
    let record = |id: &str, modified: &str| {
        let affected =
            json!({ "package": { "ecosystem": "PyPI", "name": "other" }, "versions": ["1"] });
        json!({ "id": id, "modified": modified, "affected": [affected] }).to_string()
    };
    let expect = |place: &str, expected: &str| {
        let places = json!({ "locks": ["requirements.txt"], "advisories": [place] });
        inspect(&project, places, "asset-security", "{open,malicious}-*")
            .has("open-advisory", expected)
            .has("malicious-release", expected);
    };
    project
        .write("osv/A.json", record("A", &days_ago(40)))
        .write("osv/M.json", record("MAL-1", "2999-01-01T00:00:00Z"));
    expect("osv", "not_evaluable judge ... last 30 days");
    project.write("osv/A.json", record("A", &days_ago(20)));
    expect("osv", "not_evaluable judge ... only a part");
    project.write("osv/modified_id.csv", "T,A\nT,MAL-1\nT,B\n");
    expect("osv", "not_evaluable judge ... lacks 1 record");
    project.write("osv/B.json", record("B", &days_ago(400)));
    expect("osv", "passed");
    for (records, expected) in [
        (10, "not_evaluable judge ... only a part"),
        (1000, "passed"),
    ] {
        let mut archive =
            zip::ZipWriter::new(std::fs::File::create(project.path("all.zip")).unwrap());
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for id in (0..records)
            .map(|number| format!("A-{number}"))
            .chain(["MAL-1".to_owned()])
        {
            archive.start_file(format!("{id}.json"), stored).unwrap();
            std::io::Write::write_all(&mut archive, record(&id, &days_ago(1)).as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        expect("all.zip", expected);
    }
    let places = json!({ "locks": ["requirements.txt"], "advisories": ["all.zip", "index/modified_id.csv"] });
    for (index, expected) in [
        ("T,A-0\nT,A-999\n", "passed"),
        (
            "T,A-0\nT,A-1000\n",
            "not_evaluable judge ... lacks 1 record",
        ),
    ] {
        project.write("index/modified_id.csv", index);
        inspect(&project, places.clone(), "asset-security", "open-*")
            .has("open-advisory", expected);
    }
}

#[test]
fn advisories_follow_the_ranges_and_ratings_of_osv() {
    let project = locked_project();
    let (yesterday, index) = (days_ago(1), std::cell::RefCell::new(String::new()));
    let advise = |id: &str, package: &str, events: Value, extra: Value| {
        let (ecosystem, name) = package.split_once(' ').unwrap();
        let affected = json!({ "package": { "ecosystem": ecosystem, "name": name }, "ranges": [{ "type": "ECOSYSTEM", "events": events }] });
        let mut record = json!({ "id": id, "modified": yesterday, "affected": [affected] });
        record
            .as_object_mut()
            .unwrap()
            .extend(extra.as_object().unwrap().clone());
        project.write(&format!("osv/{id}.json"), record.to_string());
        *index.borrow_mut() += &format!("{yesterday},{ecosystem}/{id}\n");
        project.write("osv/modified_id.csv", &*index.borrow());
    };
    let look_up = || {
        inspect(
            &project,
            json!({ "locks": LOCKS, "advisories": ["osv"] }),
            "asset-security",
            "{open,malicious}-*",
        )
    };
    let cvss = |vector: &str| json!({ "severity": [{ "type": "CVSS_V3", "score": format!("CVSS:3.1/{vector}") }] });
    let (high, all) = (
        || json!({ "database_specific": { "severity": "HIGH" } }),
        || json!([{ "introduced": "0" }]),
    );
    advise(
        "FIXED",
        "PyPI e_f",
        json!([{ "introduced": "0" }, { "fixed": "1.10" }, { "introduced": "1.10.post1" }]),
        high(),
    );
    advise(
        "EARLIER",
        "PyPI e-f",
        json!([{ "introduced": "1.2" }, { "last_affected": "1.10rc2" }]),
        high(),
    );
    advise(
        "LATER",
        "npm @s/c",
        json!([{ "introduced": "2.0.0" }]),
        high(),
    );
    advise(
        "GONE",
        "npm d",
        all(),
        json!({ "withdrawn": "2026-01-01T00:00:00Z" }),
    );
    look_up().has(
        "open-advisory",
        "not_evaluable judge ... no advisory for crates.io",
    );
    // 6.9 and 7.0
    advise(
        "MEDIUM",
        "crates.io a_b",
        all(),
        cvss("AV:N/AC:L/PR:H/UI:R/S:C/C:H/I:L/A:N"),
    );
    let results = look_up();
    results
        .has("open-advisory", "passed")
        .has("malicious-release", "not_evaluable no-capability");
    assert_eq!(
        results.facet("open-advisory", "advisory-database"),
        yesterday.get(..10).unwrap()
    );
    let version_4 = |impact: &str| {
        let score = format!("CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/{impact}");
        json!({ "severity": [{ "type": "CVSS_V4", "score": score }] })
    };
    // A vector that lacks a metric is no rating.
    advise("RATED", "npm tool", all(), cvss("AV:N/AC:L/PR:N/UI:N/S:U"));
    look_up().has("open-advisory", "not_evaluable judge ... RATED");
    // The base score is 8.7, and `E:U` would lower it to 6.6.
    advise(
        "RATED",
        "npm tool",
        all(),
        version_4("VC:H/VI:N/VA:N/SC:N/SI:N/SA:N/E:U"),
    );
    look_up().has("open-advisory", "failed ... RATED");
    // Published vectors often spell out every optional metric.
    let optional = "E:X/CR:X/IR:X/AR:X/MAV:X/MAC:X/MAT:X/MPR:X/MUI:X/MVC:X/MVI:X/MVA:X/MSC:X/MSI:X/MSA:X/S:X/AU:X/R:U/V:C/RE:M/U:Red";
    advise(
        "RATED",
        "npm tool",
        all(),
        version_4(&format!("VC:H/VI:N/VA:N/SC:N/SI:N/SA:N/{optional}")),
    );
    look_up().has("open-advisory", "failed ... RATED");
    // The base score is 6.9.
    advise(
        "RATED",
        "npm tool",
        all(),
        version_4("VC:L/VI:N/VA:N/SC:N/SI:N/SA:N"),
    );
    look_up().has("open-advisory", "passed");
    advise("UNRATED", "npm tool", all(), json!({}));
    look_up().has("open-advisory", "not_evaluable judge ... UNRATED");
    advise(
        "SCORED",
        "npm @s/c",
        json!([{ "fixed": "2.0.0" }, { "introduced": "1.0.0" }]),
        cvss("AV:L/AC:H/PR:L/UI:N/S:U/C:H/I:H/A:H"),
    );
    advise(
        "LAST",
        "PyPI e-f",
        json!([{ "introduced": "1.9" }, { "last_affected": "1.10" }]),
        high(),
    );
    advise("MAL-1", "npm d", all(), json!({}));
    look_up()
        .has("open-advisory", "failed ... SCORED ... LAST")
        .has("malicious-release", "failed ... d 1.0.0");
}

#[test]
fn a_pickle_is_judged_by_its_imports_however_they_are_written() {
    const DATA: &[u8] = b"\x80\x02ccollections\nOrderedDict\n)R.";
    // None of these does anything but print.
    let files: [(&[u8], &str); 8] = [
        (DATA, "passed"),
        (b"cbuiltins\nprint\n(Va\ntR.", "failed ... `builtins.print`"),
        (
            b"\x80\x04\x8c\x08builtins\x940\x8c\x05print\x940h\x00h\x01\x93)R.",
            "failed ... `builtins.print`",
        ),
        (
            b"\x80\x04\x8c\x08builtins\x8c\x05print\x8c\x0bcollections\x8c\x05deque00\x93)R.",
            "not_evaluable judge ... `?.?`",
        ),
        (b"\x80\x02N.\x80\x02cbuiltins\nprint\n)R\xff", "failed"),
        (
            b"\x80\x02cshop\nModel\n)\x81.",
            "not_evaluable judge ... `shop.Model`",
        ),
        (
            b"\x80\x02]q\x00(K",
            "not_evaluable judge ... ends too early",
        ),
        (b"\x89HDF\r\n", "not_evaluable judge ... format"),
    ];
    let project = Project::new();
    let examine = || {
        inspect(
            &project,
            json!({ "models": ["models"] }),
            "asset-security",
            "code-in-model",
        )
    };
    project.write("models/config.json", "{}");
    examine().has("code-in-model", "not_evaluable judge ... none of the files");
    for (bytes, expected) in files {
        project.write("models/weights.bin", bytes);
        examine().has("code-in-model", expected);
    }
}

/// A file with no tensors, a vocabulary and a chat template.
fn gguf(template: &str) -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat();
    let (short, long) = (
        |number: u32| number.to_le_bytes().to_vec(),
        |number: u64| number.to_le_bytes().to_vec(),
    );
    let head = [b"GGUF".to_vec(), short(3), long(0), long(2)];
    let vocabulary = [
        text("tokenizer.ggml.tokens"),
        short(9),
        short(8),
        long(2),
        text("{{ a.__class__"),
        text("b"),
    ];
    [
        head.concat(),
        vocabulary.concat(),
        text("tokenizer.chat_template"),
        short(8),
        text(template),
    ]
    .concat()
}

#[test]
fn a_chat_template_passes_only_if_all_that_it_calls_is_known() {
    const ORDINARY: &str = "{% macro line(m) %}{{ m['content'].strip() | tojson(indent=2) }}{% endmacro %}\
        {%- set ns = namespace(seen=false) %}{# __init__ #}It's {a} __text__.\
        {% for m in messages[1:] if (m.role == 'user') %}{{ line(m) + '}}' }}{{ {'a': {'b': 1}} }}{% endfor %}\
        {% if not (ns.seen) %}{{ raise_exception('none') }}{% endif %}";
    // None of these does anything but look a name up.
    let templates = [
        (ORDINARY, "passed"),
        ("{{ messages.__class__ }}", "failed ... `__class__`"),
        ("{{ messages | attr('__class__') }}", "failed"),
        ("{{ messages['_' ~ '_len_' ~ '_']() }}", UNDECIDED),
        ("{% set f = messages[name] %}{{ f() }}", UNDECIDED),
        ("{% set range = messages[name] %}{{ range() }}", UNDECIDED),
        ("{{ {'strip': messages[name]}.strip() }}", UNDECIDED),
        ("{{ namespace(strip=messages[name]).strip() }}", UNDECIDED),
        ("{% include 'other' %}", UNDECIDED),
        ("{{ 'open", UNDECIDED),
    ];
    let project = Project::new();
    let examine = || {
        inspect(
            &project,
            json!({ "models": ["models"] }),
            "asset-security",
            "code-in-model",
        )
    };
    for (template, expected) in templates {
        project.write("models/a.gguf", gguf(template));
        examine().has("code-in-model", expected);
    }
    project.write("models/a.gguf", &gguf(ORDINARY)[..90]);
    examine().has("code-in-model", UNDECIDED);
    project
        .write("models/a.gguf", gguf(ORDINARY))
        .write("models/chat_template.jinja", ORDINARY);
    for (settings, expected) in [
        (json!({ "chat_template": ORDINARY }), "passed"),
        (
            json!({ "chat_template": [{ "name": "default", "template": templates[1].0 }] }),
            "failed",
        ),
        (
            json!({ "auto_map": { "AutoModel": "someone/else--model.Net" } }),
            "not_evaluable judge ... auto_map",
        ),
    ] {
        project.write("models/tokenizer_config.json", settings.to_string());
        examine().has("code-in-model", expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn pickles_that_python_wrote_are_read_in_every_protocol_and_in_an_archive() {
    const WRITE: &str = r#"
import collections, datetime, os, pickle, zipfile
class Loud:
    def __reduce__(self): return print, ("loaded",)
data = collections.OrderedDict(a=[1, 300, 70000, 2**80, 0.5, None, True], b=(b"x" * 300, "y" * 2000, {1}, frozenset()),
    c=datetime.date(2026, 1, 1), d=bytearray(b"z"), e=[str(n) for n in range(300)] * 2)
for folder, value in ("clean", data), ("loud", [data, Loud()]):
    os.mkdir(folder)
    for protocol in range(6):
        with open(f"{folder}/{protocol}.pkl", "wb") as file: pickle.dump(value, file, protocol)
    with zipfile.ZipFile(f"{folder}/model.pt", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("model/data.pkl", pickle.dumps(value, 2))
        archive.writestr("model/data/0", bytes(range(256)))
"#;
    let project = Project::new();
    let mut python = std::process::Command::new(crate::support::prepared("PROOFHOUSE_PYTHON"));
    assert!(
        python
            .args(["-c", WRITE])
            .current_dir(project.path(""))
            .env_clear()
            .status()
            .unwrap()
            .success()
    );
    let examine = |folder: &str| {
        inspect(
            &project,
            json!({ "models": [folder] }),
            "asset-security",
            "code-in-model",
        )
    };
    examine("clean").has("code-in-model", "passed");
    examine("loud").has(
        "code-in-model",
        "failed ... 0.pkl ... 1.pkl ... 2.pkl ... 3.pkl ... 4.pkl ... 5.pkl ... (model/data.pkl)",
    );
}

/// Copies files that the real tools wrote from `tests/made`.
fn with_made(names: &[&str]) -> Project {
    let (project, folder) = (
        Project::new(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/made"),
    );
    for name in names {
        project.write(name, std::fs::read(format!("{folder}/{name}")).unwrap());
    }
    project
}

#[test]
fn a_lock_that_poetry_wrote_demands_only_what_every_installation_has() {
    let project = with_made(&["poetry.lock"]);
    let installed = ["idna@3.7", "python-dateutil@2.9.0.post0", "six@1.17.0"];
    for left_out in installed.into_iter().chain(["nothing"]) {
        let listed = installed.iter().filter(|it| **it != left_out);
        let components: Vec<Value> = listed
            .map(|it| json!({ "purl": format!("pkg:pypi/{it}") }))
            .collect();
        project.write(
            "sbom.json",
            json!({ "bomFormat": "CycloneDX", "components": components }).to_string(),
        );
        let places = json!({ "sbom": ["sbom.json"], "locks": ["poetry.lock"] });
        let due = if left_out == "nothing" {
            "passed"
        } else {
            "failed"
        };
        inspect(&project, places, "asset-security", "unlisted-*").has("unlisted-package", due);
    }
}

#[test]
fn checkpoints_that_pytorch_wrote_are_read_in_both_formats() {
    let project = with_made(&[
        "clean/legacy.pt",
        "clean/zipped.pt",
        "loud/legacy.pt",
        "loud/zipped.pt",
    ]);
    for (folder, due) in [
        ("clean", "passed"),
        ("loud", "failed ... legacy.pt ... zipped.pt"),
    ] {
        inspect(
            &project,
            json!({ "models": [folder] }),
            "asset-security",
            "code-in-model",
        )
        .has("code-in-model", due);
    }
}
