// What needs neither a session nor a page.
import { readFile } from 'node:fs/promises';
import express, { Router } from 'express';
import { healthOf } from '../health.js';
import { HOUR, type Judge } from '../judge.js';
import { packagePath } from '../package-root.js';
import { originOf } from './request.js';

/** The default server in cli/submit.mts. */
const CLIENT_DEFAULT = "'http://127.0.0.1:3000'";

export function serviceRoutes(judge: Judge): Router {
  const router = Router();
  const plain = express.static(packagePath('dist/bundle/assets/plain'), { maxAge: HOUR });
  const gzipped = express.static(packagePath('dist/bundle/assets/gzip'), {
    maxAge: HOUR,
    setHeaders: (res) => res.setHeader('Content-Encoding', 'gzip'),
  });
  router.use('/assets', (req, res, next) =>
    (req.acceptsEncodings('gzip') ? gzipped : plain)(req, res.vary('Accept-Encoding'), next),
  );

  router.get('/healthz', async (_req, res) => {
    const health = await healthOf(judge);
    res
      .status(health.status === 'ok' ? 200 : 503)
      .set('Cache-Control', 'no-store')
      .json(health);
  });

  router.get('/submit.mjs', async (req, res) => {
    const client = await readFile(packagePath('dist/server/cli/submit.mjs'), 'utf8');
    res
      .attachment('submit.mjs')
      .set('Cache-Control', 'no-store')
      .send(client.replace(CLIENT_DEFAULT, JSON.stringify(originOf(req))));
  });
  return router;
}
