schema_version: 1
source_id: rocm-aiter
repo: ROCm/aiter
prs:
- {pr: 1, merge_sha: '9f5f7427325767e92b69b44f62fd465dab7e8c98', date: '2024-11-20', decision: include, reason: "changes kernel code"}
- {pr: 2, merge_sha: 'b4bbb1b5f63a3e8168393e95b43b3db685e98b38', date: '2024-11-21', decision: include, reason: "changes kernel code"}
- {pr: 3, merge_sha: '873d9151472ab14dec1d0494d5d555acddea4268', date: '2024-11-22', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 4, merge_sha: '1b7f6654f7a784e8372c0834ad66bce8723b2196', date: '2024-11-27', decision: include, reason: "changes kernel code"}
- {pr: 5, merge_sha: 'e4f102840a9baba1ec350eb1d2ddde6d83642a51', date: '2024-12-04', decision: include, reason: "changes kernel code"}
- {pr: 6, merge_sha: 'f19a382a42ae24c8fdf38713117086bfb02189cd', date: '2024-12-05', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 7, merge_sha: '4685c9f8bcd46597a32d61c4b8df35f2cc384f30', date: '2024-12-05', decision: defer, reason: "maintainer: a model read it as upkeep"}
- {pr: 8, merge_sha: '6773dbc07f8c0b0cd1cb803898f667b45f536f97', date: '2024-12-11', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 9, merge_sha: 'c2a42c92216130cc7f1d39ef7e4e7f733c7242bd', date: '2024-12-12', decision: defer, reason: "host code around kernels, but looks like upkeep (its diff)"}
- {pr: 10, merge_sha: 'f7eac758f6a283d8cada3333e90bd11771b1e2a0', date: '2024-12-12', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 11, merge_sha: '6cf26592609e9bd733576d2c88e704595578bfee', date: '2024-12-12', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 12, merge_sha: '0d4bc39421a2237d08a01647ba42be5c44f1d0d4', date: '2024-12-13', decision: exclude, reason: "only moves, comments, imports or formatting"}
- {pr: 13, merge_sha: 'a36361dea614f0f31c558af5f6533fa53fc3ab18', date: '2024-12-13', decision: defer, reason: "host code around kernels, but looks like upkeep (diagnostics, host-framework, reshaping)"}
- {pr: 14, merge_sha: '19cb02ccded2a542aa533ae0fe60ca41653fc3df', date: '2024-12-13', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 15, merge_sha: 'd1a699c347eea373743accaa8b53d8c6362c8ba0', date: '2024-12-13', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 16, merge_sha: '462dda92871f6fde0d6f86f266d5ea469a07e161', date: '2024-12-13', decision: defer, reason: "host code around kernels, but looks like upkeep (host-framework)"}
- {pr: 17, merge_sha: '2a87290c55d06b22a83beb92388cd961f4e9a7ba', date: '2024-12-13', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 18, merge_sha: '90d9f41f6ffffdfb94dc833f3cb3435eb42eaff9', date: '2024-12-14', decision: include, reason: "changes kernel code"}
- {pr: 19, merge_sha: '1767d3dfb80bbf2cd4278d6f4600e5a0bac584f7', date: '2024-12-14', decision: include, reason: "maintainer: a model read it as kernel work"}
- {pr: 20, merge_sha: 'd1076e7194fdc16f7e96c1c9e856f23839bc644b', date: '2024-12-16', decision: include, reason: "changes kernel code"}
- {pr: 21, merge_sha: '64007fb8a713a1fbffed04717df526307967b3c5', date: '2024-12-16', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 23, merge_sha: '1fa7fd6f5cc37376d8621da50602d096c64c7244', date: '2024-12-16', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 22, merge_sha: 'd6eea0fe83018bc212002b1ec7455afa5acebdbe', date: '2024-12-16', decision: defer, reason: "host code around kernels, but looks like upkeep (its diff)"}
- {pr: 25, merge_sha: '7d23cec41bd2180534ce4a6a79114915d0a47bdb', date: '2024-12-18', decision: include, reason: "changes kernel code"}
- {pr: 26, merge_sha: '4ebd896200a1b37df2b45f567ac9180da9fb25e5', date: '2024-12-19', decision: include, reason: "changes kernel code"}
- {pr: 27, merge_sha: '44fbc7991502219864447f5a6fb5c1f99dc19ef7', date: '2024-12-19', decision: exclude, reason: "no kernel code"}
- {pr: 28, merge_sha: 'b277344435e96d6f473aaefd697352afb731c51c', date: '2024-12-20', decision: include, reason: "changes kernel code"}
- {pr: 30, merge_sha: 'd641107215359b4d6c6d8256955e44c64227de81', date: '2024-12-24', decision: include, reason: "changes kernel code"}
- {pr: 29, merge_sha: '306ee89e35a8065db01ad83c4da79c96617b0763', date: '2024-12-24', decision: include, reason: "changes kernel code"}
- {pr: 24, merge_sha: '0b59c079e4e9d240100874afa5f29e5380611bfa', date: '2024-12-25', decision: include, reason: "changes kernel code"}
- {pr: 31, merge_sha: '84553b4ae049ccd83d82c2280b83ad0a4edac207', date: '2024-12-26', decision: include, reason: "changes kernel code"}
- {pr: 32, merge_sha: 'd5a44998d896dae4e2541cb0a81c79a7d81146cb', date: '2024-12-27', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 33, merge_sha: 'aa5b709c8bdcbbafbad565d553258705d8b9f843', date: '2024-12-27', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 34, merge_sha: '69bf3f86311792a438151583c67f20fd899fc583', date: '2024-12-30', decision: include, reason: "changes a tuning table"}
- {pr: 35, merge_sha: '963511808d6cdfff876b361617a21d999ecc1e17', date: '2024-12-31', decision: include, reason: "changes kernel code"}
