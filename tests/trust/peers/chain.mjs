// Hardhat's development chain with the EAS contracts, and a wallet: chain.mjs PACKAGES
// It takes one JSON-RPC request a line on standard input, so it needs no network at all.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

// Polygraph's schema, written out here so that toolvet's copy is checked against it.
const FIELDS = [
  "string serverRef",
  "bytes32 toolDefsFingerprint",
  ...["01", "02", "03", "04"].map((number) => `uint8 gradeC${number}`),
  "string overallGrade",
  "bytes32 evidenceHash",
  "string evidenceURI",
  "string methodologyVersion",
  "uint64 ranAt",
  "string resolvedVersion",
];

const require = createRequire(`${process.argv[2]}/`);
writeFileSync("hardhat.config.cjs", 'module.exports = { networks: { hardhat: { initialDate: "2027-01-14" } } };');
const chain = require("hardhat").network.provider;
const ethers = require("ethers");
const wallet = await new ethers.BrowserProvider(chain, undefined, { cacheTimeout: -1 }).getSigner();
const coder = ethers.AbiCoder.defaultAbiCoder();

async function deploy(name, ...parameters) {
  const built = require(`@ethereum-attestation-service/eas-contracts/artifacts/contracts/${name}.sol/${name}.json`);
  return new ethers.ContractFactory(built.abi, built.bytecode, wallet).deploy(...parameters);
}
const firstEvent = async (sending) => (await (await sending).wait()).logs[0].args;
const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const registry = await deploy("SchemaRegistry");
const eas = await deploy("EAS", registry.target);
const { uid: schema } = await firstEvent(registry.register(FIELDS.join(","), ethers.ZeroAddress, true));

const own = {
  about: () => ({ contract: eas.target, schema, fields: FIELDS.join(","), attester: wallet.address }),
  decode: (data) => coder.decode(FIELDS, data).toObject(),
  encode: (record) => coder.encode(FIELDS, FIELDS.map((field) => record[field.split(" ")[1]])),
  hash: (report) => ethers.id(JSON.stringify(report, sorted)),
  publish: async (data, expiry) => {
    const request = { schema, data: [ethers.ZeroAddress, expiry, true, ethers.ZeroHash, data, 0] };
    return (await firstEvent(eas.attest(request))).uid;
  },
  revoke: async (uid) => (await firstEvent(eas.revoke({ schema, data: [uid, 0] }))).uid,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { method, params } = JSON.parse(line);
  const result = await (own[method] ? own[method](...params) : chain.request({ method, params }));
  console.log(JSON.stringify(result, (_, value) => (typeof value === "bigint" ? Number(value) : value)));
}
process.exit();
