schema_version: 1
source_id: rocm-flydsl
repo: ROCm/FlyDSL
prs:
- {pr: 1, merge_sha: '270108c44bd5575530ffd77092b05214cc9e769f', date: '2025-11-25', decision: exclude, reason: "no kernel code"}
- {pr: 2, merge_sha: 'b7bd8da8d507870e3dddc7aa9aec1ec5cd6ec883', date: '2025-11-25', decision: defer, reason: "maintainer: a model read it as upkeep"}
- {pr: 5, merge_sha: '615f208aff33b61cf36801bf1ce8d57433de4e87', date: '2025-12-02', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 6, merge_sha: '1e3ba03f668a88c9b2704a6c694f0daab7c9fb1a', date: '2025-12-02', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 7, merge_sha: '76f4d290121d9be333af81cb068af12fb95f304a', date: '2025-12-03', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 8, merge_sha: '85ba2906461f5b917d1b54b7fe2600451b7f4435', date: '2025-12-04', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 9, merge_sha: 'a9b2440e74e9a7e2e03c434ef3a2dd282297796f', date: '2025-12-04', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 10, merge_sha: '43bb011f95f33c44b10709c6be9cc518b8b01aac', date: '2025-12-05', decision: exclude, reason: "no kernel code"}
- {pr: 11, merge_sha: '8d2585a3bec4c5bfb01fe5c6c3e1f82d405630df', date: '2025-12-05', decision: defer, reason: "no kernel code, but the keyword mfma"}
- {pr: 12, merge_sha: '4d1496c21e88a3649201c9e8196966a543aee3f3', date: '2025-12-09', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 13, merge_sha: '84a13cbb08d71ea00f83e4fd3a44a4083bd8f217', date: '2025-12-09', decision: defer, reason: "no kernel code, but the keyword gemm"}
- {pr: 14, merge_sha: '2da17ed84c172703eea7754483615879e58c0cb5', date: '2025-12-11', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 15, merge_sha: 'b096bdb589613cf56f6219df6546f74cf14aa844', date: '2025-12-12', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 16, merge_sha: '8a9b49fd9366cffee400562e09af4575a64e495b', date: '2025-12-15', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 17, merge_sha: 'a6c192c036d95fe57856c693e0c93f572bc21f8e', date: '2025-12-15', decision: defer, reason: "touches kernels, but looks like upkeep (tidying)"}
- {pr: 18, merge_sha: '6a4e705b02cc913d620e2c36844b96b47c7a4555', date: '2025-12-15', decision: defer, reason: "maintainer: a model read it as upkeep"}
- {pr: 19, merge_sha: '915a5993a3ba0a2fb6e57adb58258be577fd7c93', date: '2025-12-17', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 21, merge_sha: '417bbe833ee7c87ac822ae2a94f95dec51f84693', date: '2025-12-22', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 22, merge_sha: '737bb86bdb4ed59e2c292445020fcb55e01a5581', date: '2025-12-22', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 24, merge_sha: '066c01ff3741a840b3ac6f938b3ee35c70cab918', date: '2025-12-24', decision: defer, reason: "touches kernels, but looks like upkeep (tidying)"}
- {pr: 25, merge_sha: '587a9081910a506b4efecf1dd6ac3e4e16cc1195', date: '2025-12-25', decision: defer, reason: "maintainer: a model read it as upkeep"}
- {pr: 26, merge_sha: '6bf2c8ae40b38d1bd71cbaa4e5fd1f01fee62db3', date: '2025-12-26', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 27, merge_sha: '5ddccab15512add698697d58ef4444a875da96a0', date: '2025-12-29', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 28, merge_sha: 'f806f2dfd38a99060b748c26a77185256c5b5927', date: '2025-12-30', decision: include, reason: "changes a kernel compiler or generator"}
- {pr: 30, merge_sha: '6bfb391d07c5b36c1676302ed766de301b30ebbb', date: '2025-12-31', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 31, merge_sha: 'fa3661ad7c326c0dc0ba0131be1da2b18e621fcd', date: '2025-12-31', decision: defer, reason: "touches kernels, but looks like upkeep (host-framework, reshaping)"}
