import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { CAN_SYNC_FOLDERS } from './sync-to-disk.ts';

interface EmscriptenModule {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd?: number }) => number };
    tryFSOperation(operation: () => void): void;
  };
}

type OnSyncFailure = (error: Error) => void;

/** PGlite's file system has no fsync, so a commit would reach the operating system's cache and no further. */
class SyncingFileSystem extends NodeFS {
  constructor(
    folder: string,
    private readonly onSyncFailure: OnSyncFailure,
  ) {
    super(folder);
  }

  override async init(...given: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...given);
    const addSync = (module: unknown): void => {
      const { NODEFS } = module as EmscriptenModule;
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        // This hands an error to PostgreSQL. PGlite would swallow a plain exception, and report success.
        if (nfd !== undefined) NODEFS.tryFSOperation(() => this.#sync(nfd));
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addSync] } };
  }

  #sync(descriptor: number): void {
    const isFolder = (): boolean => fs.fstatSync(descriptor).isDirectory();
    if (!CAN_SYNC_FOLDERS && isFolder()) return;
    try {
      fs.fsyncSync(descriptor);
    } catch (error) {
      // Some file systems cannot sync a folder and say so with EINVAL, which PostgreSQL accepts.
      if ((error as NodeJS.ErrnoException).code !== 'EINVAL' || !isFolder()) this.onSyncFailure(error as Error);
      throw error;
    }
  }
}

export function openSyncingPglite(folder: string, onSyncFailure: OnSyncFailure): Promise<PGlite> {
  return PGlite.create({
    fs: new SyncingFileSystem(folder, onSyncFailure),
    startParams: [
      // -F turns fsync off, and the default method, fdatasync, never reaches the file system.
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...['-c', 'wal_sync_method=fsync'],
      // The database is created with less, to save memory.
      ...['-c', 'shared_buffers=128MB'],
      // ANALYZE blocks every caller, so it takes a small sample.
      ...['-c', 'default_statistics_target=10'],
    ],
  });
}
