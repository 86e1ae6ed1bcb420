use std::fs;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde_json::json;

use crate::support::{line, run, start, words};

#[test]
fn records_in_each_format() {
    assert_eq!(
        line("census --cards 2 --each", "").out,
        "00 lost 0\n01 winnable 1\n10 winnable 1\n11 lost 0\n"
    );
    let csv = line("census --cards 3 --each --only winnable --chance --format csv", "").out;
    assert!(
        csv.starts_with("deal,winnable,orders,chance,board\nb001,true,1,1,row\n")
            && csv.ends_with("b111,true,2,0.666666666667,row\n")
    );
    let lost = line("census --board grid:2x2 --each --only lost-despite-parity --format json", "").json();
    assert_eq!(lost, [json!({ "deal": "00/00", "winnable": false, "board": "grid:2x2" })]);
}

#[test]
fn shards_saved_as_text_or_json_merge_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let files = [(0, "text"), (1, "json"), (2, "json")].map(|(part, format)| {
        let file = folder.path().join(part.to_string()).display().to_string();
        fs::write(
            &file,
            line(&format!("census --cards 15 --chance --shard {part}/3 --format {format}"), "").out,
        )
        .unwrap();
        file
    });
    let [a, b, c] = files.each_ref().map(String::as_str);
    for format in ["text", "json", "csv"] {
        let whole = line(&format!("census --cards 15 --chance --format {format}"), "");
        assert_eq!(run(&["merge", c, a, b, "--format", format], "").out, whole.out);
    }
    let refusal = run(&["merge", a, c], "");
    assert!(refusal.code == 2 && refusal.err.contains("missing 1 of 3 parts: 1/3"));
    fs::write(b, &fs::read(b).unwrap()[..100]).unwrap();
    assert!(
        run(&["merge", a, b, c], "").err.contains(&format!("{b}: line 1, column 100: the file is cut short"))
    );
}

#[test]
fn a_killed_census_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let (census, file) = (
        "census --board grid:4x4 --orders --chance --format json",
        folder.path().join("saved").display().to_string(),
    );
    let saved = [&words(census)[..], &["--checkpoint", &file]].concat();
    for (round, millis) in [1, 3, 7, 20, 45, 90, 30, 60].into_iter().enumerate() {
        // Every other run saves as it runs out of time, so that the kills meet checkpoints with progress in them.
        let mut child =
            start(&[&saved[..], &["--time-limit", if round % 2 == 0 { "0.02" } else { "99" }]].concat());
        std::thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(run(&saved, "").out, line(census, "").out);
}

/// The first lines that a census, which would not end, prints on standard error.
fn notices(census: &str, lines: usize) -> String {
    let mut child = start(&words(census));
    let notices =
        BufReader::new(child.stderr.take().unwrap()).lines().take(lines).map(Result::unwrap).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    notices
}

#[test]
fn a_census_of_days_says_so() {
    let notice = notices("census --board ring --cards 64 --engine search", 1);
    assert!(notice.contains("the census will take about"), "{notice}");
}

#[test]
fn shards_of_format_2_merge_to_what_the_whole_prints() {
    let shard = |part: u32, format: u32| {
        line(&format!("census --cards 25 --shard {part}/2 --shard-format {format}"), "").out
    };
    assert_eq!(
        line("merge -", shard(0, 2) + &shard(1, 2)).out,
        line("census --cards 25 --shard-format 1", "").out
    );
    let mixture = line("merge -", shard(0, 2) + &shard(1, 1));
    assert!(
        mixture.code == 2 && mixture.err.contains("in shard format 1, not one in shard format 2"),
        "{mixture:?}"
    );
}

#[test]
fn a_sample_has_quantiles_in_every_format_and_stops_with_what_it_has() {
    let sample = "census --cards 9 --sample 99 --seed 1 --orders --chance";
    let record = line(&format!("{sample} --format json"), "").json().remove(0);
    let median = record["orders_quantiles"]["50"].as_str().unwrap();
    let text = line(sample, "").out;
    assert!(text.lines().any(|row| row.trim().starts_with("50 ") && row.ends_with(median)), "{text}");
    let csv = line(&format!("{sample} --format csv"), "").out;
    let [titles, cells] = [0, 1].map(|row| csv.lines().nth(row).unwrap().split(','));
    assert!(titles.zip(cells).any(|cell| cell == ("orders_quantiles_50", median)), "{csv}");
    let won = line(&format!("{sample} --each --only winnable"), "").out;
    assert_eq!(json!(won.lines().count().to_string()), record["winnable"]);

    let stopped = line("census --cards 9 --sample 1000000000000 --chance --time-limit 0.5 --format json", "");
    assert!(stopped.code == 3 && stopped.json()[0]["chance_quantiles"]["99"] == json!(1.0), "{stopped:?}");
}

#[test]
fn a_census_out_of_time_is_unknown_and_cannot_be_merged() {
    let run = line("census --cards 60 --shard 0/2 --time-limit 0.01 --format json", "");
    assert_eq!((run.code, &run.json()[0]["winnable"]), (3, &json!(null)));
    assert!(line("merge -", run.out).err.contains("did not finish"));
}

#[test]
fn a_sample_with_unknown_deals_has_finished() {
    let run = line("census --board grid:11x11 --sample 50 --seed 1 --max-islands 5 --format json", "");
    assert_eq!((run.code, &run.json()[0]["sampled"]), (0, &json!(50)));
    assert!(run.json()[0]["unknown"].as_u64() > Some(10));
}

#[test]
fn a_plot_has_labels_and_keeps_input_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [edges, plot] = ["a&b.txt", "plot.svg"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&edges, "0 1\n1 2\n").unwrap();
    assert_eq!(run(&["census", "--board", &format!("edges:{edges}"), "--plot", &plot], "").code, 0);
    let svg = fs::read_to_string(&plot).unwrap();
    assert!(svg.contains("face-up cards") && svg.contains("a&amp;b.txt") && !svg.contains("a&b"));
    for command in [
        "census --cards 0",
        "census --cards 9 --shard 0/999",
        "census --cards 9 --sample 9",
        "stats --cards 0",
        "stats --cards 1",
    ] {
        assert_eq!(run(&[&words(command)[..], &["--plot", &plot]].concat(), "").code, 0, "{command}");
    }
}
