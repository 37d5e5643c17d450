// A teacher writes a checker and a visualiser in the browser, and a student sees their work. They are in JavaScript
// and run without the sandbox, so this needs no compiler.
import { addTestcases } from '../support/authoring.js';
import { startJudge } from '../support/judge.js';
import { addProgram, script } from '../support/programs.js';
import { follow, link, openPage, sees, send } from './chromium.js';
import { type Look, visit } from './tour.js';

const PROBLEM = '/admin/problems/square';
const CHECKER = `const fs = require('fs');
const right = fs.readFileSync(0, 'utf8') === fs.readFileSync(process.argv[3], 'utf8');
if (!right) fs.writeFileSync('teammessage.txt', 'That is not the square.');
process.exit(right ? 42 : 43);`;
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="90"><circle cx="45" cy="45" r="40"/></svg>';

export async function tourProgramPages(_shared: unknown, look: Look): Promise<void> {
  const site = await startJudge({ pool: { sandbox: false } });
  try {
    const [teacher, ada] = [await site.admin(), await site.user('ada')];
    const page = await openPage(site, teacher);
    await page.goto('/admin/new-problem');
    await send(page, 'Create', { Title: 'Square', 'Short name': 'square' });
    await follow(link(page, 'Programs'));
    await look(page, 'no programs');
    await follow(link(page, '+ Add a checker'));
    await send(page, 'Build and save', { 'Or give a file name': 'check.js', 'And the source': `${CHECKER} }` });
    await sees(page, /check\.js:4.*SyntaxError/s);
    await look(page, 'a compile error');
    await send(page, 'Build and save', { 'And the source': CHECKER });
    await sees(page, 'There is no testcase to try');

    await addProgram(teacher, 'square', script('solution', 'solve', 'console.log(stdin * stdin)'));
    await addProgram(
      teacher,
      'square',
      script('wrong', 'doubles', 'console.log(2 * stdin)', { sentence: 'Multiply it by itself.' }),
    );
    await addProgram(
      teacher,
      'square',
      script('visualiser', 'draw', `fs.writeFileSync('teamimage.svg', '${PICTURE}')`),
    );
    await addProgram(teacher, 'square', script('generator', 'gen', 'console.log(args[0] % 1000)'));
    await addTestcases(teacher, 'square', [['two.in', '2']]);
    await page.reload();
    await sees(page, 'passes every testcase');
    await look(page, 'programs that fail their check');

    await addTestcases(teacher, 'square', [['five.in', '5']]);
    await visit(look, page, 'with programs', `${PROBLEM}/generate`, `${PROBLEM}/strength`, `${PROBLEM}/programs/try`);
    await page.getByLabel('Testcase', { exact: true }).selectOption('five');
    await send(page, 'Try it', { Output: '10' });
    await sees(page, /That is not the square.*Multiply it by itself/s);
    await look(page, 'a tried output');

    await teacher.post(`${PROBLEM}/settings`, { published: 1 });
    await visit(
      look,
      await openPage(site, ada),
      'drawn',
      (await ada.submit('square', { five: '10', two: '4' })).json.url,
    );

    const slow = { file: 'solve.js', source: 'setTimeout(() => console.log(4), 6000)' };
    // The page of a build reloads itself, which would cut the look at it short.
    await page.route('**/builds/*', async (route) => {
      const response = await route.fetch();
      const { refresh: _, ...headers } = response.headers();
      await route.fulfill({ response, headers });
    });
    await page.goto((await teacher.upload(`${PROBLEM}/programs/edit?role=solution`, {}, slow)).location);
    await sees(page, 's so far');
    await look(page, 'a build under way');
  } finally {
    await site.close();
  }
}
