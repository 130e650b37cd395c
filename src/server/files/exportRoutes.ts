import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { addAbortSignal, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import {
  equilibriumQuerySchema,
  equilibriumSummarySchema,
  exportQuerySchema,
} from '../../model/api/exports.ts';
import { exportFault, imasName } from '../../model/exportRules.ts';
import type { FileRow } from '../db/tables.ts';
import { FairQueue } from '../fairQueue.ts';
import { readFile } from '../graphs/reading.ts';
import { invalid } from '../http/errors.ts';
import { route } from '../http/route.ts';
import type { CallServices } from '../services.ts';
import { attachment } from './download.ts';
import { equilibriumRequest, summariseEquilibrium } from './equilibria.ts';
import { findFile } from './files.ts';

/** An export holds its scratch file until it has been sent, so one requester has only a few at once. */
const scratchExports = new FairQueue({ forEach: 2 });
/** IMAS holds the maps in double precision, and some profiles twice. */
const IMAS_BYTES_PER_RUN_BYTE = 2;

/** Resolves once the file is written. The scratch file is removed when its stream has ended. */
function imasStream(file: FileRow, reply: FastifyReply, services: CallServices): Promise<Readable> {
  const { storage, disk, requester } = services;
  return new Promise((resolve, reject) => {
    async function writeAndSend(path: string): Promise<void> {
      if (file.file_source === 'simulated') {
        disk.assertRoom(IMAS_BYTES_PER_RUN_BYTE * file.original_size);
      }
      await readFile(services, file, 'imas', { path }, 'export');
      void reply.headers({
        'content-disposition': attachment(imasName(file.original_name)),
        'content-length': (await stat(path)).size,
      });
      const stream = addAbortSignal(requester.signal, createReadStream(path));
      resolve(stream);
      await finished(stream);
    }
    scratchExports.run(requester, () => storage.withScratchFile(writeAndSend)).catch(reject);
  });
}

export const exportFile = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/export/',
  summary: 'Export an equilibrium as G-EQDSK, or a run as IMAS netCDF',
  description:
    'A G-EQDSK comes with the headers X-Equilibrium-Time and X-Cocos. `time` and `cocos` concern only that format.',
  permission: 'read',
  query: exportQuerySchema,
  binary: 'application/octet-stream',
  async handle({ workspace, params, query, reply }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    const fault = exportFault(query);
    if (fault) throw invalid(fault.field, fault.message);
    if (query.format === 'imas') return imasStream(file, reply, services);
    const request = await equilibriumRequest(services.db, file, query);
    const { bytes, summary } = await readFile(services, file, 'geqdsk', request, 'export');
    void reply.headers({
      'content-disposition': attachment(summary.name),
      'x-cocos': summary.cocos,
      ...(summary.time !== null && { 'x-equilibrium-time': summary.time }),
    });
    return bytes;
  },
});

export const getEquilibrium = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/equilibrium/',
  summary: 'Get what a G-EQDSK export would hold',
  description: 'Without `time`, it describes the equilibrium in the middle.',
  permission: 'read',
  query: equilibriumQuerySchema,
  response: equilibriumSummarySchema,
  handle: ({ workspace, params, query }, services) =>
    summariseEquilibrium(services, workspace.id, params.file_id, query),
});
