// Every other feature, through HTTP, at its usual size and at ten times that.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { writeZip } from '../../server/files/zip.js';
import { solverNamed, tutorNamed } from '../../solvers/registry.js';
import { expectStatus, generate, type Population, populate } from './population.js';
import { elapsed, printHead, printRow } from './report.js';
import { rejudgeAndWait } from './server.js';

interface Feature {
  title: string;
  /** Does what is not timed, and gives what is. */
  prepare(population: Population, scale: number): Promise<() => Promise<unknown>>;
}

const USERS = 200;

function zipOf(files: [name: string, text: string][]): Promise<Buffer> {
  return buffer(writeZip(files.map(([name, text]) => ({ name, open: () => Readable.from([Buffer.from(text)]) }))));
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function adminGets(title: string, path: (population: Population) => string): Feature {
  return {
    title,
    prepare: async (population) => async () => expectStatus(await population.admin.get(path(population)), 200),
  };
}

/** A wrong output for a new Abbott testcase of 200 cases at the usual size. */
async function mistakenSubmission(
  { admin, users }: Population,
  scale: number,
  name: string,
): Promise<() => Promise<number>> {
  const input = generate('abbott', 200 * scale);
  expectStatus(await admin.upload('/api/v1/problems/abbott/testcases', { files: [[`${name}.in`, input]] }), 201);
  const output = tutorNamed('abbott').mistakenOutput('visited-without-heading', input);
  return async () => {
    const { id, results } = expectStatus(await users[0]!.submit('abbott', { [name]: output }), 201).json;
    if (!results[0].mistake) throw new Error('The mistake was not named.');
    return id;
  };
}

const FEATURES: Feature[] = [
  {
    title: 'Upload a zip of 20 testcases',
    async prepare({ admin }, scale) {
      const zip = await zipOf(times(20 * scale, (index) => [`${index}.in`, generate('monocycle', 200)]));
      return async () =>
        expectStatus(await admin.upload('/api/v1/problems/monocycle/testcases', { files: [['tests.zip', zip]] }), 201);
    },
  },
  adminGets('Download their inputs as a zip', () => '/problems/monocycle/inputs.zip'),
  {
    title: 'Submit their outputs as a zip',
    async prepare({ users: [user] }, scale) {
      const outputs = await Promise.all(
        times(
          20 * scale,
          async (index): Promise<[string, string]> => [
            `${index}.out`,
            await user!.rightOutput('monocycle', String(index)),
          ],
        ),
      );
      const zip = await zipOf(outputs);
      return async () =>
        expectStatus(
          await user!.upload('/api/v1/problems/monocycle/submissions', { outputs: [['outputs.zip', zip]] }),
          201,
        );
    },
  },
  adminGets('Their strength table, the first time', () => '/admin/problems/monocycle/strength'),
  {
    title: 'Judge and diagnose a wrong output of 200 cases',
    prepare: (population, scale) => mistakenSubmission(population, scale, 'diagnosed'),
  },
  {
    title: 'Its page, with the drawings',
    async prepare(population, scale) {
      const id = await (await mistakenSubmission(population, scale, 'drawn'))();
      return async () => expectStatus(await population.users[0]!.get(`/submissions/${id}`), 200);
    },
  },
  {
    title: 'Rejudge 500 outputs and apply it',
    prepare:
      async ({ admin }) =>
      async () =>
        expectStatus(await admin.post(await rejudgeAndWait(admin, 'abbott')), 303),
  },
  {
    title: `Change a testcase's points for ${USERS} users`,
    prepare:
      async ({ admin }) =>
      async () =>
        expectStatus(await admin.post('/admin/problems/abbott/testcases/kilo', { name: 'kilo', points: 7 }), 303),
  },
  {
    title: 'The copy report, with 20 copies',
    async prepare({ admin, users }, scale) {
      const copied = solverNamed('monocycle').solve(await users[0]!.input('monocycle', 'corners'));
      for (const user of users.slice(1, 1 + 20 * scale))
        expectStatus(await user.submit('monocycle', { corners: copied }), 201);
      return async () => expectStatus(await admin.get('/admin/copies'), 200);
    },
  },
  adminGets(`Export ${USERS} grades`, ({ roundId }) => `/admin/rounds/${roundId}/grades.csv`),
  {
    title: `Preview and import a roster of ${USERS}`,
    async prepare({ admin }, scale) {
      const roster = [
        'username,name,section',
        ...times(USERS * scale, (index) => `new${index},Student ${index},S${index % 8}`),
      ].join('\n');
      return async () => {
        const { location } = expectStatus(
          await admin.upload('/admin/roster', { roster: [['roster.csv', roster]] }),
          303,
        );
        expectStatus(await admin.get(location), 200);
        expectStatus(await admin.post(location), 303);
      };
    },
  },
  {
    title: 'Import a package of 40 testcases',
    async prepare({ admin }, scale) {
      const numbers = (): string => times(5000, () => Math.random()).join('\n');
      const data = times(40 * scale, (index): [string, string][] => [
        [`data/secret/${index}.in`, numbers()],
        [`data/secret/${index}.ans`, `${index}\n`],
      ]);
      const zip = await zipOf([['problem.yaml', 'name: Sum'], ...data.flat()]);
      return async () => expectStatus(await admin.upload('/api/v1/problems', { files: [['sum.zip', zip]] }), 201);
    },
  },
  {
    title: 'Download a backup of all that',
    prepare:
      async ({ admin }) =>
      async () =>
        expectStatus(await admin.post('/admin/backup'), 200),
  },
];

async function timesAt(scale: number): Promise<number[]> {
  const { site, ...population } = await populate(USERS * scale);
  try {
    const results = [];
    for (const feature of FEATURES) results.push(await elapsed(await feature.prepare(population, scale)));
    return results;
  } finally {
    await site.close();
  }
}

export async function benchFeatures(): Promise<void> {
  const [usual, tenfold] = [await timesAt(1), await timesAt(10)];
  printHead('Feature', 'Usual size', 'Ten times', 'Growth');
  for (const [index, { title }] of FEATURES.entries()) {
    printRow(
      title,
      `${usual[index]!.toFixed(0)} ms`,
      `${tenfold[index]!.toFixed(0)} ms`,
      `${(tenfold[index]! / usual[index]!).toFixed(1)}×`,
    );
  }
}
