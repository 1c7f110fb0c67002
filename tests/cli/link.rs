//! `rkw evolve link` and `rkw evolve enrich`.

use serde_json::json;

use crate::upstream::{Upstream, assert_holds, page_path};

const KERNEL: &str = "wiki/kernels/softmax.md";

fn write_kernel_page(upstream: &Upstream, extra: &str) {
    let fields =
        "id: kernel-softmax\ntitle: Softmax\ntype: kernel\narchitectures: [gfx942]\nkernel_types: [softmax, gemm]";
    upstream.wiki.write(KERNEL, format!("---\n{fields} # mine\n{extra}---\n# Softmax\n"));
}

#[test]
fn links_go_both_ways_with_reasons_and_those_made_by_hand_stay() {
    let upstream = Upstream::new();
    for title in ["Widen (#1)", "Deepen (#2)", "Widen on MI355X (#3)", "Narrow (#4)", "Revert \"Narrow (#4)\" (#5)"] {
        upstream.kernel_pr(title);
    }
    upstream.commit("Mentioned, not the subject (#6)", &[("gemm.hip", "int x;\n")]);
    upstream.commit("Unrelated (#7)", &[("other.hip", "int x;\n")]);
    upstream.discover(&[]);
    upstream.wiki.replace(&page_path(5), "title: \"Revert in", "title: \"Undoing a change to");
    write_kernel_page(&upstream, "implemented_by:\n- pr-gears-7 # by hand\n");

    upstream.wiki.json(&["evolve", "link"]);
    let page = upstream.wiki.json(&["get", "kernel-softmax"]);
    assert_eq!(page["frontmatter"]["implemented_by"], json!(["pr-gears-7", "pr-gears-1", "pr-gears-2"]));
    assert_eq!(
        page["frontmatter"]["link_reasons"],
        json!({"pr-gears-1": "shares softmax", "pr-gears-2": "shares softmax"})
    );
    assert_holds(&upstream.page(1), &["related: [kernel-softmax]", "kernel-softmax: \"shares softmax\""]);
    assert_holds(&upstream.page(7), &["kernel-softmax: \"lists this PR\""]);
    assert_eq!(upstream.wiki.json(&["evolve", "link"])["changed_files"], json!([]));

    upstream.wiki.json(&["evolve", "link", "--max-per-wiki", "1"]);
    assert!(!upstream.page(1).contains("kernel-softmax") && !upstream.wiki.read(KERNEL).contains("pr-gears-1"));
    assert_holds(
        &upstream.wiki.read(KERNEL),
        &["gemm] # mine\nimplemented_by:\n- pr-gears-7 # by hand\n- pr-gears-2\n"],
    );
}

#[test]
fn enrich_adds_whole_token_facets_and_prunes_only_when_asked() {
    let upstream = Upstream::new();
    let lists =
        "architectures:\n- gfx942\ntags: &id001 []\ntechniques: *id001\nkernel_types:\n- rope\nfacet_source: inferred";
    let front = format!("id: pr-gears-9\ntitle: Split-K GEMM properties for MI355X\nrepo: acme/gears\npr: 9\n{lists}");
    upstream.wiki.write(&page_path(9), format!("---\n{front}\n---\nText\n"));
    upstream.wiki.write(
        "artifacts/prs/gears/PR-9/diff.patch",
        "diff --git a/a.hip b/a.hip\n@@ -0,0 +1 @@\n+__builtin_amdgcn_mfma_f32();\n",
    );
    let before = upstream.page(9);
    upstream.wiki.run(&["evolve", "enrich", "--dry-run"]).exits(0).prints("would change");
    assert_eq!(upstream.page(9), before);

    upstream.wiki.json(&["evolve", "enrich"]);
    let added =
        "architectures:\n- gfx942\n- gfx950\ntags: [gfx950]\ntechniques: [split-k]\nkernel_types:\n- rope\n- gemm\n";
    assert_holds(&upstream.page(9), &[added, "hardware_features: [mfma]"]);
    upstream.wiki.json(&["evolve", "enrich", "--prune"]);
    assert_holds(&upstream.page(9), &["kernel_types:\n- gemm\n"]);
}
