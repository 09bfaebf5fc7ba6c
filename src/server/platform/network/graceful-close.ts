import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { Server as TlsServer } from 'node:tls';
import { SECOND } from '../../../domain/time.ts';

const GRACE = 20 * SECOND;

/** Gives a function that runs `close`, lets the requests in flight finish, and closes unused connections at once. */
export function gracefulCloser(server: Server, close: () => Promise<unknown>): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on(server instanceof TlsServer ? 'secureConnection' : 'connection', (socket: Socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  function closeUnused(): void {
    server.closeIdleConnections();
    // Browsers open connections before they need them, and Node does not count those as idle.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }
  return async () => {
    const sweep = setInterval(closeUnused, 50);
    const deadline = setTimeout(() => sockets.forEach((socket) => void socket.destroy()), GRACE);
    await close();
    clearInterval(sweep);
    clearTimeout(deadline);
  };
}
