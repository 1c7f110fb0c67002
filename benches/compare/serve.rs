//! The MCP server: a warm call against ripgrep, and many clients at once.

#[path = "../../tests/cli/mcp/wire.rs"]
mod wire;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use self::wire::{Connection, HttpServer, OverStdio, tool_call};
use crate::measure::{self, Goals, median};
use crate::replicate::{Repeat, replicate};

/// Each question for rkw, and the one word of it that ripgrep looks for.
const QUESTIONS: [(&str, &str); 6] = [
    ("how do I avoid LDS bank conflicts", "bank conflict"),
    ("fp8 gemm", "fp8"),
    ("why does my kernel spill registers", "spill"),
    ("flash attention decode on gfx950", "attention"),
    ("mfma", "mfma"),
    ("fused moe tuning", "moe"),
];
const ROUNDS: usize = 20;
const CLIENTS: usize = 32;
/// Memory is read after each. The first lets the allocator and the threads reach their working size.
const STAGES: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// A wiki checkout. A copy of it is grown by repeating its PR pages
    #[arg(default_value = env!("CARGO_MANIFEST_DIR"))]
    corpus: PathBuf,

    /// The size to grow it to
    #[arg(long, default_value_t = 7_500)]
    pages: usize,

    /// Calls in the load test
    #[arg(long, default_value_t = 10_000)]
    calls: usize,
}

pub fn run(rkw: &Path, arguments: &Arguments, goals: &mut Goals) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let corpus = scratch.path().join("corpus");
    replicate(&arguments.corpus, &corpus, arguments.pages, Repeat::PrPages)?;
    let server = || {
        let mut command = Command::new(rkw);
        command.arg("mcp").arg("--root").arg(&corpus).env("ROCM_BOOTSTRAP_DISABLE_DETECTION", "1");
        command.env("ROCM_WIKI_CACHE_DIR", scratch.path().join("cache")).env("ROCM_WIKI_DATA_DIR", scratch.path());
        command
    };
    let mut local = OverStdio::start(&mut server())?;
    println!("{} pages", reply(&local.exchange(&tool_call("status", json!({})))?)?["pages"]);
    let shared = HttpServer::start(&mut server())?;
    warm_calls(&mut local, &mut shared.connect()?, &corpus, goals)?;
    load(&shared, arguments.calls, goals)
}

fn query(words: &str) -> String {
    tool_call("query", json!({ "query": words }))
}

fn reply(response: &Value) -> Result<&Value> {
    response["result"].get("structuredContent").with_context(|| format!("the call failed: {response}"))
}

/// A call's time runs from sending the request to having parsed the whole reply.
fn warm_calls(local: &mut OverStdio, remote: &mut Connection, corpus: &Path, goals: &mut Goals) -> Result<()> {
    let mut totals = [0.0; 3];
    for (words, pattern) in QUESTIONS {
        let (call, mut samples, mut found) = (query(words), [const { Vec::new() }; 3], (0, 0));
        let mut ripgrep = Command::new("rg");
        ripgrep.args(["-il", pattern, "wiki", "sources"]).current_dir(corpus);
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let response = local.exchange(&call)?;
            samples[0].push(start.elapsed().as_secs_f64());
            let start = Instant::now();
            let (_, same) = remote.post("", &call)?;
            samples[1].push(start.elapsed().as_secs_f64());
            let (seconds, files) = measure::time(&mut ripgrep)?;
            samples[2].push(seconds);
            ensure!(reply(&response)? == reply(&same)?, "the transports disagree on {words:?}");
            found = (reply(&response)?["results"].as_array().map_or(0, Vec::len), files);
        }
        ensure!(found.0 > 0, "the corpus has no answer to {words:?}, so its time means nothing");
        let [stdio, http, rg] = samples.map(|seconds| median(seconds) * 1000.0);
        println!(
            "{words:36} stdio {stdio:.2} ms, HTTP {http:.2} ms, {} passages; rg {rg:.1} ms, {} files",
            found.0, found.1
        );
        totals = [totals[0] + stdio, totals[1] + http, totals[2] + rg];
    }
    goals.at_least("times as fast as rg -il, a warm query on stdio", totals[2] / totals[0], 10.0);
    goals.at_least("times as fast as rg -il, a warm query on HTTP", totals[2] / totals[1], 10.0);
    Ok(())
}

fn load(server: &HttpServer, calls: usize, goals: &mut Goals) -> Result<()> {
    let mut first = server.connect()?;
    let mut mix: Vec<String> = QUESTIONS.iter().map(|(words, _)| query(words)).collect();
    let id = reply(&first.post("", &mix[0])?.1)?["results"][0]["id"].clone();
    mix.push(tool_call("get_page", json!({ "id": id })));
    mix.push(tool_call("occupancy", json!({ "arch": "gfx950", "vgprs": 97 })));
    let answer = |call: &String| Ok(reply(&first.post("", call)?.1)?.clone());
    let expected: Vec<Value> = mix.iter().map(answer).collect::<Result<_>>()?;

    let each = calls.div_ceil(CLIENTS * STAGES);
    let wrong_replies = |client: usize| -> Result<usize> {
        let mut connection = server.connect()?;
        let mut is_right = |index: usize| {
            connection.post("", &mix[index]).is_ok_and(|(_, response)| reply(&response).ok() == Some(&expected[index]))
        };
        Ok((client..client + each).filter(|turn| !is_right(turn % mix.len())).count())
    };
    let (start, mut errors, mut memory) = (Instant::now(), 0, Vec::new());
    for _ in 0..STAGES {
        errors += std::thread::scope(|scope| {
            let clients: Vec<_> = (0..CLIENTS).map(|client| scope.spawn(move || wrong_replies(client))).collect();
            clients.into_iter().map(|client| client.join().ok().and_then(Result::ok).unwrap_or(each)).sum::<usize>()
        });
        memory.push(resident_mib(server.process.0.id())?);
    }
    let (made, seconds) = (each * CLIENTS * STAGES, start.elapsed().as_secs_f64());
    println!("{made} calls from {CLIENTS} clients in {seconds:.1} s; resident MiB after each tenth: {memory:.1?}");
    goals.at_most("failed or wrong replies", errors as f64, 0.0);
    goals.at_most("memory at the end, over that after the first tenth", memory[STAGES - 1] / memory[0], 1.1);
    Ok(())
}

fn resident_mib(process: u32) -> Result<f64> {
    let report =
        Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().context("cannot run ps")?;
    Ok(String::from_utf8(report.stdout)?.trim().parse::<f64>().context("the server has died")? / 1024.0)
}
