import { once } from 'node:events';
import WebSocket from 'ws';

export async function openLiveSocket(url, token, options) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/live`, options);
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'auth', token }));
  return { socket, messages, topics: () => messages.flatMap((message) => message.topics ?? []) };
}
