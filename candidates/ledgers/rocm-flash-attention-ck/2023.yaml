schema_version: 1
source_id: rocm-flash-attention-ck
repo: ROCm/flash-attention
prs:
- {pr: 2, merge_sha: '782e7abf88acdc21669a29e701e185e6f42120c7', date: '2023-06-02', decision: quarantine, reason: "only for other hardware: gfx90a"}
- {pr: 6, merge_sha: '95514492a064e061b837d3611ec7d0c2e4374d93', date: '2023-07-14', decision: quarantine, reason: "only for other hardware: gfx90a"}
- {pr: 7, merge_sha: '0821eb0287f2ac70c804781e4f24e68f6d64800b', date: '2023-07-31', decision: quarantine, reason: "only for other hardware: gfx90a"}
- {pr: 8, merge_sha: '52427b51873fee5c0f810d80ffa38ade4883c71c', date: '2023-08-16', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 10, merge_sha: '4619d9c25a214b28ba6f11319ce8dfe3d194c177', date: '2023-08-22', decision: quarantine, reason: "only for other hardware: gfx90a"}
- {pr: 12, merge_sha: 'd39454946f1159d88abd5f5af28d3cfea545c04c', date: '2023-08-31', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 13, merge_sha: 'efd5e04da51697fb64c0c8b4aeadbd8a70d45459', date: '2023-09-13', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 15, merge_sha: '444e15a7b2136058372d10a0d9714a8b8ac3efec', date: '2023-09-22', decision: quarantine, reason: "only for other hardware: gfx90a"}
- {pr: 14, merge_sha: 'edc7698f7f7af8371106fe6a50cf6938e6d95717', date: '2023-11-03', decision: include, reason: "changes kernel code"}
- {pr: 19, merge_sha: '5f1ae072bcebee9819cb55d0430931d15b843f76', date: '2023-11-17', decision: defer, reason: "host code around kernels, but looks like upkeep (building, reshaping)"}
- {pr: 23, merge_sha: '68aac13d3b3296d13062ab3ff40fe58d5e7b3023', date: '2023-12-05', decision: exclude, reason: "only tests, docs, tools, build or CI"}
