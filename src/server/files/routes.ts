import { Type } from 'typebox';
import { DataError } from '../../data/errors.ts';
import { pageFields, text } from '../../model/api/fields.ts';
import { filePageSchema, fileSchema, storageUseSchema } from '../../model/api/files.ts';
import { FORMATS_READ } from '../../model/uploadRules.ts';
import { invalid } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { removeWithRows } from '../storage/looseObjects.ts';
import { quotaExceeded, quotaLeft, totalOf, usageOf } from '../storage/quota.ts';
import { withinAllowance } from './allowance.ts';
import { sendFile } from './download.ts';
import { addFile, explainIfDeleted, findFile, presentFiles, storageKey } from './files.ts';
import { isOutOfDate } from './recognition.ts';
import { searchFiles } from './search.ts';
import { receiveUpload, uploadFormSchema } from './upload.ts';

export * from './exportRoutes.ts';

export const listFiles = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/',
  aliases: ['/workspaces/:workspace_id/files2/'],
  summary: 'List files, newest first',
  permission: 'read',
  query: Type.Object({
    ...pageFields,
    search: Type.Optional(
      text(200, { description: 'Words that must all occur in the name or the device fields.' }),
    ),
  }),
  response: filePageSchema,
  async handle({ workspace, query }, { db, remapper, requester }) {
    const found = await searchFiles(db, workspace.id, query);
    const isBehind = found.rows.some(isOutOfDate);
    if (isBehind) await remapper.catchUp(found.rows, requester.id);
    const { count, rows } = isBehind ? await searchFiles(db, workspace.id, query) : found;
    return { count, results: await presentFiles(db, rows) };
  },
});

export const uploadFile = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/files/',
  aliases: ['/workspaces/:workspace_id/files2/'],
  summary: 'Upload a file',
  description: `Answers once the file is verified and mapped to graphs. Its content decides its format: ${FORMATS_READ}. Send a shot of many files as one zip: the files of an IMAS pulse, a Zarr store, or a series of g-files.`,
  permission: 'uploadFiles',
  form: uploadFormSchema,
  response: fileSchema,
  status: 201,
  handle: ({ workspace, request }, services) =>
    services.storage.withScratchFile(async (path) => {
      const { db, readers, requester } = services;
      const form = await withinAllowance(request, workspace, services, (allowance) =>
        receiveUpload(request, path, allowance),
      );
      const recognised = await readers.inspect(path, requester).catch((error: unknown) => {
        throw error instanceof DataError
          ? invalid('original_file', error.message, error.code)
          : error;
      });
      requester.signal.throwIfAborted();

      const details = { ...form, workspace_id: workspace.id, file_source: 'uploaded' as const };
      // The quota is checked again in the transaction. It then counts this file, and any other that
      // has been stored since the upload began.
      const file = await addFile(
        path,
        details,
        recognised,
        services,
        async (trx, { original_size }) => {
          const left = await quotaLeft({ ...services, db: trx }, workspace);
          if (left < 0) throw quotaExceeded(services, left + original_size);
        },
      );
      return (await presentFiles(db, [file]))[0];
    }),
});

export const getStorage = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/storage/',
  summary: "Get how much of the owner's storage quota is used",
  description: 'Files, notebooks, drawn twins and the inputs of simulations count.',
  permission: 'uploadFiles',
  response: storageUseSchema,
  async handle({ workspace }, { db, disk, settings }) {
    const usage = await usageOf(db, workspace.owner_id);
    return {
      workspace_bytes: usage.get(workspace.id) ?? 0,
      used_bytes: totalOf(usage),
      quota_bytes: settings.quotaBytes,
      disk_full: disk.isFull,
    };
  },
});

export const getFile = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/',
  summary: "Get a file's details",
  permission: 'read',
  response: fileSchema,
  async handle({ workspace, params }, { db, remapper, requester }) {
    const file = await remapper.current(workspace.id, params.file_id, requester.id);
    return (await presentFiles(db, [file]))[0];
  },
});

export const downloadFile = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/download/',
  summary: 'Download a file',
  description: 'A Range header gets one range of its bytes, with status 206.',
  permission: 'read',
  binary: 'application/octet-stream',
  async handle({ workspace, params, reply }, { db, storage }) {
    const file = await findFile(db, workspace.id, params.file_id);
    return sendFile(file, reply, storage).catch(async (error: unknown) => {
      await explainIfDeleted(db, file);
      throw error;
    });
  },
});

export const deleteFile = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/files/:file_id/',
  summary: 'Delete a file',
  permission: 'deleteFiles',
  async handle({ workspace, params }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    await removeWithRows(services, storageKey(file), (trx) =>
      trx.deleteFrom('files').where('id', '=', file.id).execute(),
    );
  },
});
