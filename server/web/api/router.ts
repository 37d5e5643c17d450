import express, { Router } from 'express';
import type { Judge } from '../../judge.js';
import { LIMITS } from '../../limits.js';
import { notFound } from '../../refusal.js';
import { settings } from '../../settings.js';
import { answerWithProblem } from '../errors.js';
import { parse } from '../fields.js';
import { adminOf, IN_ANY_ROUND, userOf } from '../request.js';
import { readToken } from '../session.js';
import { ENDPOINTS } from './endpoints.js';
import { openApiDocument } from './openapi.js';

export const API = '/api/v1';

/** To be mounted at `API`. */
export function apiRouter(judge: Judge): Router {
  const router = Router().use(readToken(judge), express.json({ limit: LIMITS.textBytes }));
  for (const { method, path, inRounds, token, query, answer, handle } of ENDPOINTS) {
    router[method](inRounds ? IN_ANY_ROUND + path : path, async (req, res) => {
      if (token === 'admin') adminOf(req);
      else if (token === 'user' || settings(judge).loginRequired) userOf(req);
      const result = await handle({ judge, req, res, query: query ? parse(query, req.query) : {} });
      if (typeof answer !== 'string') res.json(result);
    });
  }
  router.get('/openapi.json', (_req, res) => void res.json(openApiDocument(ENDPOINTS)));
  router.use(() => {
    throw notFound(`call. ${API}/openapi.json lists them`);
  });
  return router.use(answerWithProblem);
}
