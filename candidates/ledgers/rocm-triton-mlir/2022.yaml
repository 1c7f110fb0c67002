schema_version: 1
source_id: rocm-triton-mlir
repo: ROCm/triton
prs:
- {pr: 23, merge_sha: '786a739b660c651885a582f14907acbfe6882f66', date: '2022-11-04', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 25, merge_sha: 'c49fc5c927c986e6ce8da9191b5a036b7c045dd3', date: '2022-11-16', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 28, merge_sha: 'ce81d393c821216c16b6beb261a85f546b4818ab', date: '2022-11-16', decision: include, reason: "changes kernel code"}
- {pr: 30, merge_sha: 'a099582fa0618203f32ced70825d6a392c72cb25', date: '2022-11-28', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 31, merge_sha: '6a3b341de02474b271d4a269811466eaba3672c9', date: '2022-11-28', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 35, merge_sha: 'a772241378240014f4b5cf9b35652aa1cc4aa05d', date: '2022-11-30', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 32, merge_sha: '7fabbd28526684eef95af068e2da81e03e3cc823', date: '2022-12-01', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 44, merge_sha: '28cfcfed55ce8c6f301d49d4dee274cc22d819b7', date: '2022-12-06', decision: defer, reason: "host code around kernels, but looks like upkeep (host-files)"}
- {pr: 53, merge_sha: 'b637acf6befc94a097cc025bea783fdce3ca542b', date: '2022-12-08', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 52, merge_sha: '3699b4f1cebf59e052f02f3e092249813736bcd4', date: '2022-12-08', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 54, merge_sha: 'bccfb3c28fd23a61ba6dce575539e43db89a95e1', date: '2022-12-08', decision: exclude, reason: "only moves, comments, imports or formatting"}
- {pr: 57, merge_sha: '6dd023ba7f44f52c65533c542f709c9957fcc091', date: '2022-12-10', decision: exclude, reason: "no kernel code"}
