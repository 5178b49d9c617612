import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { mismatch, queueName } from "../../src/tools/stress/queue/protocol.js";
import { jsonLines, scratch, start, warren, warrenJson } from "../support/warren.js";
import { PLANTED, until, untimed } from "./support.js";

const PASSWORD = "s3cret/word";
const noRedis = spawnSync("redis-server", ["--version"]).status !== 0 && process.env.CI !== "true";
if (noRedis) console.warn("Skipping the tests of --queue: redis-server is not installed.");

/** A server on loopback that never answers. */
async function silentServer() {
  const server = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { server, port: server.address().port };
}

/** A Redis of this test's own. `keys` lists those that match. */
async function startRedis(...settings) {
  const { server, port } = await silentServer();
  await new Promise((closed) => server.close(closed));
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", PASSWORD, ...settings];
  const child = spawn("redis-server", args, { cwd: scratch()() });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stdout.on("data", (chunk) => {
    log += chunk;
  });
  await until(() => log.includes("Ready to accept connections"));
  const client = new Redis({ host: "127.0.0.1", port, password: PASSWORD }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return { client, port, queue: ["--queue", `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`] };
}

/** Every key that holds something of a test: jobs, their lists, trials and seeds. Who is present expires by itself. */
async function leftovers(client) {
  return (await client.keys("*")).filter((key) => !/:(meta|id|events|marker|stalled-check|workers|tests)$/.test(key));
}

describe.skipIf(noRedis)("a queue", () => {
  const PATIENT = ["--wait", 100];

  test("gives the digest of one process and of 3 merged shards, from 2 workers of which one is killed", async () => {
    const { client, queue } = await startRedis();
    const file = scratch();
    const args = ["stress", "race", "--seed", 1, "--runs", 3000, "--workers", 1, "--metrics", "all", "--states"];
    const worker = ["worker", ...queue, ...PLANTED, "--workers", 1, "--patience", 100];
    const queued = warrenJson([
      ...args,
      ...PLANTED,
      ...queue,
      ...PATIENT,
      "--out",
      file("queued.csv"),
      "--series",
      file("queued-ticks.csv"),
    ]);
    // This one finishes some jobs and then sticks, so it is sure to be killed with a job in hand.
    const doomed = start(worker, { env: { PLANT: "stick", MARK: file("stuck") } });
    await until(() => existsSync(file("stuck")));
    start(worker);
    doomed.child.kill("SIGKILL");

    const [whole] = await warrenJson([...args, "--out", file("whole.csv"), "--series", file("ticks.csv")]);
    const shards = await Promise.all([3, 1, 2].map((index) => warren([...args, "--shard", `${index}/3`, "--json"])));
    const merged = await warrenJson(["merge", ...shards.map(({ stdout }, at) => file(`${at}.json`, stdout))]);
    expect(merged.map(untimed)).toEqual([untimed(whole)]);
    const unloaded = JSON.stringify(await queued).replace(/ --load [^"]+/g, "");
    expect(JSON.parse(unloaded).map(untimed)).toEqual([untimed(whole)]);
    expect(readFileSync(file("queued.csv"), "utf8")).toBe(readFileSync(file("whole.csv"), "utf8"));
    expect(readFileSync(file("queued-ticks.csv"), "utf8")).toBe(readFileSync(file("ticks.csv"), "utf8"));
    expect(await leftovers(client)).toEqual([]);
  });

  test("keeps what is finished for the same command, which then needs no worker", async () => {
    const { client, queue } = await startRedis();
    const args = ["stress", "race", "--runs", 40];
    const first = start([...args, ...queue, ...PATIENT]);
    await until(() => first.output.stderr.includes("No worker is taking jobs"));
    first.child.kill("SIGKILL");
    const worker = start(["worker", ...queue, "--workers", 1]);
    await until(async () => {
      const [completed] = await client.keys("*:completed");
      return completed !== undefined && (await client.zcard(completed)) === 40;
    });
    worker.child.kill("SIGINT");
    expect((await worker.done).status).toBe(130);

    const [restarted] = await warrenJson([...args, ...queue]);
    expect((await warrenJson([...args, "--seed", restarted.seed, "--workers", 1])).map(untimed)).toEqual([
      untimed(restarted),
    ]);
    expect(await leftovers(client)).toEqual([]);
  });

  test("refuses a worker with other code, passes on a behaviour's failure, and never shows the password", async () => {
    const { client, queue } = await startRedis();
    const worker = start(["worker", ...queue, ...PLANTED, "--workers", 1]);
    await until(() => client.exists("warren:workers"));
    const [refused, failed] = await Promise.all([
      warren(["stress", "race", "--seed", 1, ...queue, "--wait", 2]),
      warren([
        "stress",
        "race",
        ...queue,
        ...PATIENT,
        ...PLANTED,
        "--runs",
        1,
        "--set",
        "runners.M.behaviour=thrower",
        "--seed",
        1,
      ]),
    ]);
    expect(refused.status).toBe(3);
    expect(refused.stderr).toMatch(/is refused: it has code from --load.*Gave up after 2 s with no worker/s);
    expect(failed).toMatchObject({ status: 3, stderr: expect.stringContaining("Marvin (thrower) failed in tick 3") });
    await until(() => worker.output.stderr.includes("refuses this worker"));
    expect(refused.stderr + failed.stderr + worker.output.stderr).not.toContain("s3cret");
    expect(await leftovers(client)).toEqual([]);
  });

  test("keeps equal tests apart: Ctrl-C on one leaves the other whole, and drawn seeds differ", async () => {
    const { client, queue } = await startRedis();
    const args = ["stress", "race", "--runs", 16, ...queue, ...PATIENT, "--json"];
    const tests = [
      ...[["--seed", 1], ["--seed", 1], []].map((seed) => start([...args, ...seed])),
      { done: warren(args) },
    ];
    await until(
      async () =>
        (await client.keys("warren:trial:*")).length === 4 &&
        (await client.llen((await client.keys("*:wait"))[0])) === 64,
    );
    tests[0].child.kill("SIGINT");
    expect((await tests[0].done).status).toBe(130);
    start(["worker", ...queue, "--workers", 1]);
    const summaries = (await Promise.all(tests.slice(1).map(({ done }) => done))).flatMap(({ stdout }) =>
      jsonLines(stdout),
    );
    expect(summaries.map(({ runs }) => runs)).toEqual([16, 16, 16]);
    expect(new Set(summaries.map(({ seed }) => seed)).size).toBe(3);
  });

  test("says once which rights its user lacks, also when they are taken away later", async () => {
    const { client, port } = await startRedis("--maxmemory-policy", "allkeys-lru");
    const args = ["worker", "--queue", `redis://lab:word@127.0.0.1:${port}`, "--workers", 1];
    const allow = (rights) => client.acl("SETUSER", "lab", "reset", "on", ">word", ...rights.split(" "));
    const needed = "~warren:* +@all -@dangerous +info";
    const refusal = /^warren: Cannot use Redis at .* needs the rights "~warren:.*\n$/m;
    for (const rights of ["~* +@all -@dangerous", "~* +@all -@scripting", "~other:* +@all", "~* +@all -@sortedset"]) {
      await allow(rights);
      const { status, stderr } = await warren(args);
      expect([status, stderr.match(/Cannot use/g)?.length, stderr]).toEqual([2, 1, expect.stringMatching(refusal)]);
    }
    await allow(needed);
    const worker = start(args);
    expect(await warrenJson(["stress", "race", "--runs", 3, ...args.slice(1, 3), ...PATIENT])).toMatchObject([
      { runs: 3 },
    ]);
    await client.acl("SETUSER", "lab", "-@scripting");
    const { status, stderr } = await worker.done;
    expect([status, stderr.match(/policy/gi).length, stderr]).toEqual([2, 1, expect.stringMatching(refusal)]);
  });

  test("takes a password that has a bare % beside signs that a URL escapes", async () => {
    const { client, port } = await startRedis();
    await client.acl("SETUSER", "lab", "on", ">p=ss^100%", "~*", "+@all", "-info");
    const { stderr } = await warren(["worker", "--queue", `redis://lab:p=ss^100%@127.0.0.1:${port}`]);
    expect(stderr).toContain("its user needs the rights");
  });

  test("says when its password is wrong", async () => {
    const { port } = await startRedis();
    const { status, stderr } = await warren(["worker", "--queue", `redis://:guess@127.0.0.1:${port}`]);
    expect([status, stderr]).toEqual([
      2,
      `warren: Cannot reach Redis at redis://127.0.0.1:${port}: it refuses the user or the password.\n`,
    ]);
  });
});

test.each([
  ["redis_version:4.0.14", "it is version 4.0.14, and Warren needs 5 or later"],
  ["redis_version:7.2.0\r\ncluster_enabled:1", "it is in cluster mode, and Warren needs a single server"],
])("a Redis that says %j is refused", async (info, why) => {
  const { server, port } = await silentServer();
  const replies = { info: `$${info.length}\r\n${info}\r\n`, hello: "-ERR unknown command 'hello'\r\n" };
  server.on("connection", (socket) =>
    socket.on("data", (data) => {
      for (const [, name] of String(data).matchAll(/\*\d+\r\n\$\d+\r\n(\w+)/g))
        socket.write(replies[name.toLowerCase()] ?? "+OK\r\n");
    }),
  );
  const { status, stderr } = await warren(["worker", "--queue", `redis://127.0.0.1:${port}`]);
  expect([status, stderr]).toEqual([2, `warren: Cannot use Redis at redis://127.0.0.1:${port}: ${why}.\n`]);
});

test("rediss:// names its host in the handshake", async () => {
  const names = [];
  const SNICallback = (name, done) => {
    names.push(name);
    done(new Error("There is no certificate."));
  };
  const server = createTlsServer({ SNICallback }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { status } = await warren(["worker", "--queue", `rediss://localhost:${server.address().port}`]);
  expect([status, names]).toEqual([2, ["localhost"]]);
});

test("a worker of another version has another queue", () => {
  const [old, current] = ["0.1.0", "0.2.0"].map((version) => ({ version, code: "" }));
  expect(queueName(old)).not.toBe(queueName(current));
  expect(mismatch(old, current)).toBe("it runs Warren 0.1.0, and this is 0.2.0");
});

test("a Redis that is not there, is silent or is misspelt is said plainly, without the password", async () => {
  const [gone, silent] = [await silentServer(), await silentServer()];
  gone.server.close();
  const cases = [
    [`redis://me:s3cret@127.0.0.1:${gone.port}`, "nothing is listening there"],
    [`redis://me:s3cret@127.0.0.1:${silent.port}`, "it does not answer"],
    [`redis://me:s3cret/word@127.0.0.1:${gone.port}`, "--queue needs an address"],
  ];
  const results = await Promise.all(cases.map(([url]) => warren(["stress", "race", "--queue", url, "--json"])));
  expect(results).toMatchObject(cases.map(([, message]) => ({ status: 2, stderr: expect.stringContaining(message) })));
  expect(JSON.stringify(results)).not.toContain("s3cret");
  expect(results.flatMap(({ stdout }) => jsonLines(stdout))).toEqual([]);
});
