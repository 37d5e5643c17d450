import { expect, test } from 'vitest';
import { revokeAll } from '../../../server/accounts/credentials.js';
import { HOUR, MINUTE } from '../../../server/judge.js';
import { problemBySlug } from '../../../server/problems/problems.js';
import { prepareInputs } from '../../../server/workflows/prepare-inputs.js';
import { editProblem } from '../../../server/workflows/problems.js';
import { setRound, worked } from '../../support/classroom.js';
import { START } from '../../support/judge.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();
revokeAll(site.judge, bob.id, 'session', 'token');

const sweep = () => prepareInputs(site.judge, new AbortController().signal);
const owners = () =>
  site.judge.db.all<{ userId: number }>('SELECT userId FROM versions WHERE userId').map(({ userId }) => userId);

test('personal inputs are made in the last hour, for those who can turn up, and go with a deleted round', async () => {
  const round = await setRound(site, admin, { problems: 'abbott' });
  site.now = START - HOUR - MINUTE;
  await sweep();
  expect(owners()).toEqual([]);

  site.now = START - MINUTE;
  await sweep();
  expect(owners()).toEqual([ada.id, ada.id]);
  expect((await ada.get(`${round.url}/problems/abbott/testcases/large/input`)).status).toBe(404);
  await worked(round.manage('delete', { confirmed: 'yes' }));
  expect(owners()).toEqual([]);
});

test('a problem that gets another generator before the start hands out its inputs', async () => {
  const round = await setRound(site, admin, { problems: 'monocycle' });
  await sweep();
  editProblem(site.judge, admin, problemBySlug(site.judge, 'monocycle'), { solver: 'abbott' });
  await sweep();
  site.now = START;
  expect(await ada.input(`${round.url}/problems/monocycle`, 'large')).toMatch(/\nEND\n$/);
  expect(owners()).toEqual([ada.id, ada.id]);
});
