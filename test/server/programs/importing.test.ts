// Importing a package whose programs do not all work.
import { describe, expect, it, vi } from 'vitest';
import { verdictsOf } from '../../support/authoring.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

const { site, admin, ada } = await sharedClass({ pool: { sandbox: false } });

describe('a package', () => {
  const DATA = { 'problem.yaml': 'name: P', 'data/secret/1.in': '50\n', 'data/secret/1.ans': '1\n' };
  const importing = async (slug: string, files: object) =>
    admin.upload(
      '/api/v1/problems',
      { files: [[`${slug}.zip`, await zipOf({ ...DATA, ...files })]] },
      { published: 'true' },
    );
  const CUSTOM = { 'problem.yaml': 'validation: custom' };

  it('loses, with a note, the programs that do not work and that it can do without', async () => {
    const { json } = await importing('helpers', {
      'submissions/accepted/a.js': 'throw 1',
      'submissions/accepted/b.js': 'console.log(1)',
      'input_validators/v.js': 'let 1',
    });
    expect(json.problems[0].notes.join()).toMatch(/validator v\.js does not work.*b\.js is kept/s);
    expect(verdictsOf(await ada.submit('helpers', { 1: '1' }))).toEqual(['accepted']);
  });

  it('is refused when its checker does not build', async () => {
    const { status, json } = await importing('unbuilt', { ...CUSTOM, 'output_validators/c.js': 'let 1' });
    expect([status, json.detail]).toEqual([
      422,
      expect.stringMatching(/checker c\.js could not be built.*SyntaxError/s),
    ]);
  });

  it('stays hidden when its programs fail their check', async () => {
    const { json } = await importing('unsound', { 'submissions/accepted/a.js': 'console.log(2)' });
    expect(json.problems[0].notes.join()).toMatch(/not published.*1: The solution's output is not accepted/);
    expect((await ada.get('/problems/unsound')).status).toBe(404);
  });

  it('with no sandbox, is refused with the remedy only if it needs its programs', async () => {
    await site.restart({ pool: { sandbox: true } });
    vi.stubEnv('PATH', site.dataDir);
    const needy = await importing('needy', { ...CUSTOM, 'output_validators/c.js': 'process.exit(43)' });
    const plain = await importing('plain', { 'submissions/accepted/a.js': 'console.log(1)' });
    vi.unstubAllEnvs();
    expect([needy.status, needy.json.detail]).toEqual([422, expect.stringMatching(/cannot run.*--no-sandbox/)]);
    expect(plain.json.problems[0].notes.join()).toContain('programs are left out');
  });
});
