import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

interface EmscriptenModule {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PGlite's file system has no fsync, so a commit would reach the operating system's cache and no further. */
class SyncingFileSystem extends NodeFS {
  override async init(...given: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...given);
    const addSync = (module: unknown): void => {
      (module as EmscriptenModule).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fs.fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addSync] } };
  }
}

export function openSyncingPglite(folder: string): Promise<PGlite> {
  return PGlite.create({
    fs: new SyncingFileSystem(folder),
    startParams: [
      // -F turns fsync off, and the default method, fdatasync, never reaches the file system.
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...['-c', 'wal_sync_method=fsync'],
      // The database is created with less, to save memory.
      ...['-c', 'shared_buffers=128MB'],
      // ANALYZE holds up every caller, so it takes a small sample.
      ...['-c', 'default_statistics_target=10'],
    ],
  });
}
