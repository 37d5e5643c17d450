// The baseline of the server benchmark.
import type { AddressInfo } from 'node:net';
import express from 'express';

const server = express()
  .get('/', (_req, res) => void res.send('ok'))
  .listen(0, '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`));
