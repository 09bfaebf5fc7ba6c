// Runs one of the two Node servers that the sandbox is compared with: node-peer.ts bare|soap PORT FOLDER
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { pathOf } from '../../tests/support/soap-client.ts';

const [kind, port, folder] = process.argv.slice(2);
const file = (name: string): Buffer => readFileSync(join(folder, name));
const server = createServer({ key: file('key.pem'), cert: file('cert.pem'), ca: file('ca.pem'), requestCert: true });

function supply({ Header, Body }) {
  const { ClientLoginId, UserId } = Header.Auth;
  const stamp = { NMVSTrxId: randomUUID().replaceAll('-', ''), Timestamp: new Date().toISOString() };
  return {
    Header: { Auth: { ClientLoginId, UserId }, Transaction: { ...Header.Transaction, ...stamp } },
    Body: {
      Product: Body.Product,
      Pack: { attributes: { sn: Body.Pack.attributes['t:sn'], state: 'INACTIVE' }, Reason: 'SUPPLIED' },
      ReturnCode: { attributes: { code: 'NMVS_SUCCESS', desc: 'Done.' } },
    },
  };
}

if (kind === 'bare') {
  const answer = file('answer.xml');
  const headers = { 'content-type': 'application/soap+xml; charset=utf-8', 'content-length': answer.length };
  server.on('request', (request, response) =>
    request.resume().on('end', () => response.writeHead(200, headers).end(answer)),
  );
} else {
  const { listen } = await import('soap');
  const xml = file('service.wsdl').toString();
  const operation = xml.match(/<wsdl:operation name="(G120\w*)"/)?.[1] as string;
  const services = { SinglePackServices: { Port_SinglePackServices: { [operation]: supply } } };
  await new Promise((callback) =>
    listen(server, { path: pathOf('SinglePack'), services, xml, forceSoap12Headers: true, callback }),
  );
}
server.listen(Number(port), '127.0.0.1');
