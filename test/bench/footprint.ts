// What a first visit downloads, and what an idle judge holds.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { printHead, printRow } from './report.js';
import { expectStatus, type Stand } from './year.js';

/** The bodies as they are sent, with gzip, which is all that browsers accept over plain HTTP. */
async function firstVisitBytes({ students: [student] }: Stand): Promise<number> {
  const page = expectStatus(await student!.get('/problems/abbott'), 200);
  let bytes = page.bytes.length;
  for (const path of new Set(page.text.match(/\/assets\/[^"]+/g))) {
    const asset = expectStatus(await student!.send(path, { headers: { 'accept-encoding': 'gzip' } }), 200);
    bytes += Number(asset.headers.get('content-length'));
  }
  return bytes;
}

export async function benchFootprint(stand: Stand): Promise<void> {
  printHead('Measure', 'Figure', 'Target', 'Met');
  const kilobytes = (await firstVisitBytes(stand)) / 1000;
  printRow('A first visit to a problem page', `${kilobytes.toFixed(1)} kB`, '≤ 40 kB', kilobytes <= 40);
  for (const path of ['/', '/leaderboard']) expectStatus(await stand.students[0]!.get(path), 200);
  // V8 gives back what it has freed after about half a minute.
  await sleep(60_000);
  const megabytes = (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(stand.served.child.pid)])) * 1024) / 1e6;
  printRow(
    'Resident memory, a minute after that, home and the leaderboard',
    `${megabytes.toFixed(0)} MB`,
    '≤ 120 MB',
    megabytes <= 120,
  );
}
