schema_version: 1
source_id: rocm-flash-attention
repo: ROCm/flash-attention
prs:
- {pr: 89, merge_sha: '55e8d20d94a4f1e1648a7edeed3e6b036ba36410', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 90, merge_sha: '111ac40a1eb81b66138cad6fbdf9cfa206dce2c4', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 91, merge_sha: '73c731ea5fa918a0fbe0a3061d13542d78c38b8b', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 92, merge_sha: '2c3bbda301660c6548d618eaf99b88de527303e5', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 96, merge_sha: '2e733b49359e320878a74876d269cd9467db9c8a', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 100, merge_sha: 'b7d7df61fa94215ca854d27e3e6d27075ce60f0c', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 99, merge_sha: 'b105b8f98adc13912a414ac36bf8f82cc985ca6e', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 105, merge_sha: '2512b401c68dd5e325911e0350dce4e4f8a71d13', date: '2025-02-20', decision: quarantine, reason: "only for other hardware: rdna"}
- {pr: 101, merge_sha: '6216439f1b14aa4b96ad1884427fc067ce7a4549', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 116, merge_sha: '52eddb18d444ebd9324b707480f163724a0e0558', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 107, merge_sha: 'eb042f30b014e9d2c537992b24f71d0ed090e75f', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 122, merge_sha: 'fe88378ff62fbc3559da81e164bf57350d33e36b', date: '2025-02-20', decision: include, reason: "changes kernel code"}
- {pr: 124, merge_sha: 'd5d7dca5e7bab421b2d2b5bcc7b9953c37f31b71', date: '2025-02-20', decision: exclude, reason: "no kernel code"}
- {pr: 121, merge_sha: '2ea094aac4271bad81d5c25a915570052f751d85', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 128, merge_sha: 'af3ab452bf4e86a7f13ca9b0a4c8a7ed6237c663', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 129, merge_sha: '217386a9632aa58f17947e2a6abc3a80c66e42b1', date: '2025-02-20', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 131, merge_sha: '286c3e2d8808469ce3eb7ae35b48fd45326f4d2d', date: '2025-02-21', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 132, merge_sha: '8c91bb70de69712653a66868996471e66a0fec98', date: '2025-02-21', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 134, merge_sha: '79f065a077e8edb187da7fc775bf76037bc3b835', date: '2025-02-25', decision: exclude, reason: "only tests, docs, tools, build or CI"}
- {pr: 119, merge_sha: '98f9525e132837ae085d8e2b8cb7cbe1260dd689', date: '2025-03-05', decision: include, reason: "changes kernel code"}
- {pr: 130, merge_sha: '0d48dfc95d478a158d2b3862b5eb56aaa574b332', date: '2025-03-21', decision: include, reason: "changes kernel code"}
- {pr: 135, merge_sha: 'f5c939cc2a984c93d6f60957a99b98bd2b4106d2', date: '2025-04-17', decision: include, reason: "changes kernel code"}
- {pr: 138, merge_sha: '93269953b93899a443efc3311fd3190bd3be46a0', date: '2025-04-22', decision: include, reason: "changes kernel code"}
- {pr: 137, merge_sha: 'c07d7d17b32551f835ad1ee418fa205254d00051', date: '2025-05-03', decision: include, reason: "changes kernel code"}
- {pr: 141, merge_sha: 'ed85dc8af04052ff300c2bda75b0fc3abacc86a2', date: '2025-05-16', decision: include, reason: "changes kernel code"}
- {pr: 144, merge_sha: '10990961a76cd3a51caef4430a301f1c1b1383f3', date: '2025-06-03', decision: include, reason: "changes kernel code"}
- {pr: 148, merge_sha: '16d5154aef39e627c4456c8d205e6985e1e67fdc', date: '2025-06-27', decision: include, reason: "changes kernel code"}
