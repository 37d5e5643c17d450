// Visits the pages of a course that has grades, marks and copies.
import { HOUR } from '../../server/judge.js';
import { createRound, type TestJudge } from '../support/judge.js';
import { openPage } from './chromium.js';
import { type Look, visit } from './tour.js';

const SOURCE = `#include <stdio.h>\n// ${'A long remark. '.repeat(12)}\nint main() { return puts("42") < 0; }\n`;

export async function tourTermPages(site: TestJudge, look: Look): Promise<void> {
  const [admin, kim, lee] = [await site.admin('professor'), await site.user('kim'), await site.user('lee')];
  const { id } = (await admin.postJson('/api/v1/courses', { title: 'Algorithms' })).json;
  const course = `/admin/courses/${id}`;
  const { location } = await admin.upload('/admin/roster', { roster: [['roster.csv', 'username\nkim\nlee']] });
  await admin.post(location, { rows: ['2 keep', '3 keep'] });
  await admin.post(`${course}/assistants`, { username: 'helper' });
  const fields = { title: 'Homework', course: id, markPoints: 10, lateHours: 5, latePercent: 20 };
  const round = `/rounds/${await createRound(admin, site.now, fields)}`;
  site.now += 4 * HOUR;
  const large = await kim.rightOutput(`${round}/problems/monocycle`, 'large');
  for (const person of [kim, lee]) await person.submit(`${round}/problems/monocycle`, { large }, ['main.c', SOURCE]);
  const work = `/admin${round}/students/${kim.id}`;
  await admin.post(work, { points: 7, comment: 'Name your constants.' });
  await admin.post(`/admin${round}/release`);
  await admin.post(`/admin${round}/grades`, { user: 'kim', grade: 95, reason: 'Oral exam', comment: 'Well argued.' });

  const pages = [course, `${course}/export`, `${course}/settings`, `/admin${round}/copies`, work];
  await visit(look, await openPage(site, admin), 'term', ...pages);
  await visit(look, await openPage(site, kim), 'term', '/', '/grades');
}
