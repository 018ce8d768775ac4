use serde_json::json;

use super::*;

fn config(file: &str) -> Config {
    serde_json::from_value(json!({
        "file": file, "defaults": { "mode": "default" }, "copy": { "skills": "~/.a/skills", "NOTES.md": "NOTES.md" },
        "drop": ["channels", "agents.*.model"], "keep": ["env.LEVEL"],
        "set": { "model": { "url": "tap" } }, "add": { "allow": ["world"], "prompt": "Ours." },
    }))
    .unwrap()
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

fn settings(config: &Config) -> Value {
    let files = config.files(&config.overlay()).unwrap();
    Syntax::of(&config.file)
        .unwrap()
        .read(&files[&place::absolute(&config.file, "")])
        .unwrap()
        .into()
}

#[test]
fn own_settings_replace_the_defaults_and_lie_under_the_overlay_in_each_format() {
    let files = [
        (
            "a.toml",
            "on = false\nallow = ['x']\nprompt = '{{ Mine }}'\n[model]\nurl = 'real'\nsize = 5\n[channels]\n",
        ),
        (
            "a.yaml",
            "\u{feff}'on': no\r\nallow: [x]\r\nprompt: '{{ Mine }}'\r\nmodel: {url: real, size: 5}\r\nchannels:",
        ),
        (
            "a.json",
            "{ // mine\non: false, allow: ['x',], prompt: '{{ Mine }}', model: {url: 'real', size: 5}, channels: 1}",
        ),
    ];
    let folder = folder(&files);
    for (name, _) in files {
        let mut config = config(&format!("~/.a/{name}"));
        assert_eq!(settings(&config)["mode"], "default");
        assert_eq!(
            config.copy_from(folder.path()).unwrap().dropped,
            ["channels"]
        );
        let model = json!({ "url": "tap", "size": 5 });
        let expected = json!({ "on": false, "allow": ["x", "world"], "prompt": "{{ Mine }}\n\nOurs.", "model": model });
        assert_eq!(settings(&config), expected, "{name}");
    }
}

#[test]
fn no_credential_and_no_unlisted_file_is_copied() {
    let settings = json!({
        "channels": { "chat": { "botToken": "SECRET-of-the-bot" } }, "env": { "SHOP_KEY": "SECRET1", "LEVEL": "3" },
        "agents": [{ "model": "SECRET-provider/x", "name": "a" }], "db": "postgres://me:SECRET9x7@db.example/x",
        "maxTokens": 5, "record_key": "ctrl+b",
    });
    let folder = folder(&[
        ("a.json", &settings.to_string()),
        ("auth.json", "SECRET"),
        ("cron/jobs.json", "SECRET"),
        ("skills/post/.env", "SECRET"),
        (
            "skills/post/SKILL.md",
            "Post with SECRET-of-the-bot, or ghp_SECRETq8Zr3kT0vB5nM7xW2yL9cD4fH6jP1sA.",
        ),
    ]);
    let mut config = config("~/.a/a.json");
    let copied = config.copy_from(folder.path()).unwrap();
    let files = config.files(&config.overlay()).unwrap();
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        ["/home/user/.a/skills/post/SKILL.md", "/home/user/.a/a.json"]
    );
    assert_eq!(files[0], "Post with removed, or removed.");
    assert!(
        !files[1].contains("SECRET") && files[1].contains("ctrl+b") && files[1].contains("LEVEL"),
        "{}",
        files[1]
    );
    assert_eq!((copied.files, copied.credentials), (2, 3));
}

#[test]
fn a_path_into_the_folder_leads_into_the_copy() {
    let folder = folder(&[]);
    let hook = json!({ "hook": format!("sh {}/skills/check.sh", folder.path().display()) });
    std::fs::write(folder.path().join("a.json"), hook.to_string()).unwrap();
    let mut config = config("~/.a/a.json");
    config.copy_from(&folder.path().join("")).unwrap();
    assert_eq!(
        settings(&config)["hook"],
        "sh /home/user/.a/skills/check.sh"
    );
}

#[test]
fn the_wrong_folder_or_a_broken_file_is_an_error_that_shows_no_key() {
    let broken = [
        ("a.toml", "\nkey = SECRET\n"),
        ("a.yaml", "a: 1\nkey: SECRET: x\n"),
        ("a.json", "{\nkey: SECRET}"),
    ];
    for (name, _) in broken {
        let mut config = config(name);
        let error = config
            .copy_from(folder(&broken).path())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(name) && error.contains("line 2") && !error.contains("SECRET"),
            "{error}"
        );
        assert!(
            config
                .copy_from(folder(&[]).path())
                .unwrap_err()
                .to_string()
                .contains(name)
        );
    }
}

#[test]
fn a_variable_or_a_header_stays_only_if_it_is_named_as_harmless() {
    let own = json!({
        "env": { "LEVEL": "3", "SHOP": "tiger" }, "hooks": [{ "http_headers": { "X-Team": "tiger" } }],
        "shell_environment_policy": { "inherit": "core", "set": { "SHOP": "tiger" } },
        "docker_env": ["SHOP=tiger"], "allowedEnvVars": ["SHOP"],
    });
    let mut config = config("~/.a/a.json");
    let copied = config
        .copy_from(folder(&[("a.json", &own.to_string())]).path())
        .unwrap();
    assert_eq!(copied.dropped.len(), 4);
    let kept = settings(&config);
    assert!(!kept.to_string().contains("tiger"), "{kept}");
    assert_eq!(
        [&kept["env"]["LEVEL"], &kept["allowedEnvVars"][0]],
        ["3", "SHOP"]
    );
    assert_eq!(kept["shell_environment_policy"]["inherit"], "core");
}

const RANDOM: &str = "q7Rv2Lm9Xc4Tb8Nw3Kd6Hs5Z";

#[test]
fn an_id_is_blanked_if_its_name_also_speaks_of_a_secret() {
    for (key, expected) in [
        ("secret_id", "removed"),
        ("sessionId", "removed"),
        ("android", "removed"),
        ("project_id", RANDOM),
        ("clientID", RANDOM),
        ("tokenizer_hash", RANDOM),
    ] {
        let mut credentials = Credentials::named_in(&json!({ key: RANDOM }));
        assert_eq!(credentials.blank_setting(key, RANDOM), expected, "{key}");
    }
}

#[test]
fn a_key_on_the_line_after_its_label_is_blanked() {
    for (before, expected) in [
        ("The shop's key:\n", "removed"),
        ("## API key\n\n```text\n", "removed"),
        ("- name: SHOP_KEY\n  value: ", "removed"),
        ("The release:\n", RANDOM),
        ("All tests pass.\nThe release is ", RANDOM),
    ] {
        let text = format!("{before}{RANDOM}\n");
        assert_eq!(
            Credentials::named_in(&Value::Null).blank_file(&text),
            format!("{before}{expected}\n")
        );
    }
}
