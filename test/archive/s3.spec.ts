import { checkpointOf, keyOf, logged, sizeOf } from '../audit/auditor.js';
import { AUDITOR_KEY, runCommand } from '../harness/instance.js';
import { SEAWEEDFS, startS3 } from '../harness/s3.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { useFolders } from '../watch/watching.js';
import { BucketProxy, type Fate } from './bucket-proxy.js';
import { avoidMidnight } from './run-archive.js';

const ROUNDS = 5;
const DENIED = { status: 403, code: 'AccessDenied' };
const UNAVAILABLE = { status: 503, code: 'SlowDown' };

(SEAWEEDFS ? describeOnPostgres : describe.skip)('an archive on S3', () => {
  avoidMidnight();
  let s3, proxy, url, whole;
  beforeAll(async () => {
    s3 = await startS3();
    proxy = await BucketProxy.start(s3.endpoint);
    url = `s3://${s3.bucket}/casino/2026`;
  });
  afterAll(async () => {
    proxy.close();
    await s3.stop();
  });
  const casino = useCasino();
  const newFolder = useFolders();

  const run = (args, env = {}) => runCommand(args, { ...casino.env, ...s3.env, ...env });
  const countRows = async () =>
    (
      await casino.sql(`SELECT (SELECT count(*)::int FROM bet) AS bets,
        (SELECT count(*)::int FROM ledger_entry) AS entries, (SELECT min(index)::int FROM log_entry) AS first`)
    )[0];

  test('a bucket that fails midway loses nothing, and the next run finishes', async () => {
    const { account, path } = await casino.solo();
    for (let round = 0; round < ROUNDS; round++) await account.do(path, { bets: [bet('player', 100)] });
    await logged(casino);
    const before = new Date().toISOString();
    const archiveWith = (fateOf: (method: string, path: string) => Fate) => {
      proxy.fateOf = fateOf;
      return run(['archive', '--before', before, '--to', url, '--allow-recent'], {
        AWS_ENDPOINT_URL_S3: proxy.endpoint,
      });
    };
    whole = await countRows();
    expect(whole).toMatchObject({ bets: ROUNDS, first: 0 });

    const cutLedgerFile = (method, path): Fate =>
      method === 'GET' && path.includes('/ledger/') ? 'cut-body' : 'pass';
    const denyManifestWrite = (number: number) => {
      let writes = 0;
      return (method, path): Fate =>
        method === 'PUT' && path.endsWith('.json') && ++writes === number ? DENIED : 'pass';
    };
    const failures: [RegExp, (method: string, path: string) => Fate][] = [
      [
        /Cannot write bets\/.* answered 503/,
        (method, path) => (method === 'PUT' && path.includes('/bets/') ? UNAVAILABLE : 'pass'),
      ],
      // The upload arrives, and only reading it back fails.
      [/Cannot read ledger\/.* broke the connection/, cutLedgerFile],
      // The run after that fails to read the file that it finds, before it writes anything.
      [
        /Cannot read ledger\/.* broke the connection/,
        (method, path) => (method === 'PUT' ? DENIED : cutLedgerFile(method, path)),
      ],
      // The first write names the part as unfinished, and the second lists it.
      [/Cannot write manifest\.json .* denied access/, denyManifestWrite(1)],
      [/Cannot write manifest\.json .* denied access/, denyManifestWrite(2)],
    ];
    for (const [message, fateOf] of failures) {
      expect(await archiveWith(fateOf)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
      expect(await countRows()).toEqual(whole);
      expect(await casino.auditor.read('/v1/audit/archive')).toEqual({ archivedBefore: null });
    }

    // Every first upload arrives, and its answer is lost.
    let uploads = 0;
    const finished = await archiveWith((method) =>
      method === 'PUT' && ++uploads % 2 ? 'lose-answer' : 'pass',
    );
    expect(finished).toMatchObject({ code: 0 });
    expect(uploads).toBeGreaterThan(1);
    expect(await countRows()).toMatchObject({ bets: 0, entries: 1 });
    expect(await casino.auditor.read('/v1/audit/archive')).toEqual({ archivedBefore: before });

    const verified = await run(['verify', '--archive', url, '--key', await keyOf(casino)]);
    expect(verified).toMatchObject({ code: 0, stdout: expect.stringMatching(`Rounds +${ROUNDS} settled`) });
  });

  test('a new watcher catches up from the bucket', async () => {
    const size = sizeOf(await checkpointOf(casino));
    const args = ['watch', casino.url, '--key', await keyOf(casino), '--state', newFolder(), '--once'];
    const watch = (...flags) => run([...args, ...flags], { BACCARAT_AUDITOR_KEY: AUDITOR_KEY });
    expect(await watch()).toMatchObject({ code: 2, stderr: expect.stringContaining('--archive URL') });
    expect(await watch('--archive', url)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`all ${size} records hold`),
    });
  });

  test('restoring from the bucket brings everything back', async () => {
    const restored = await run(['archive', 'restore', '--since', '2020-01-01', '--from', url]);
    expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('All history is back') });
    expect(await countRows()).toEqual(whole);
    const verified = await run(['verify', '--archive', url, '--database', '--key', await keyOf(casino)]);
    expect(verified).toMatchObject({ code: 0, stdout: expect.stringMatching(`Rounds +${ROUNDS} settled`) });
  });
});
