import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { SERVICE_NAMES, servicePath, VERSIONS } from '../../../domain/operations.ts';
import type { Platform } from '../../platform/platform.ts';
import type { CallIntake } from '../calls/call-intake.ts';
import type { Address } from '../soap/envelope-checker.ts';
import { servedWsdl } from '../soap/wsdl.ts';
import { send, sendSentence } from './send-reply.ts';
import { CallServer } from './serve-call.ts';

const ADDRESSES = new Map(
  VERSIONS.flatMap((version) => SERVICE_NAMES.map((service) => [servicePath(service, version), { service, version }])),
);
const NOT_SIMULATED = /V[23]0$/;

export function createRequestHandler(
  platform: Platform,
  intake: CallIntake,
): (request: IncomingMessage, response: ServerResponse) => void {
  const { config, log, metrics } = platform;
  const calls = new CallServer(platform, intake);

  async function measureCall(response: ServerResponse, address: Address): Promise<void> {
    const reqId = randomUUID();
    const stopTimer = metrics.sandboxCalls.startTimer();
    const end = await calls.serve(response.setHeader('x-request-id', reqId), address, reqId);
    const labels = { service: address.service, end };
    const seconds = stopTimer(labels);
    log.debug({ reqId, ...labels, seconds }, 'A sandbox call ended');
  }

  return (request, response) => {
    const [path = '', query = ''] = (request.url ?? '').split('?');
    const address = ADDRESSES.get(path.replace(/\/$/, ''));
    if (!address) {
      const cause = NOT_SIMULATED.test(path)
        ? 'Versions 2 and 3 are not simulated'
        : 'There is no service at this path';
      return sendSentence(response, 404, `${cause}; the services are ${[...ADDRESSES.keys()].join(', ')}.`);
    }
    if (request.method === 'POST') return void measureCall(response, address);
    if (request.method === 'GET' && /^(single)?wsdl=?$/i.test(query)) {
      return send(response, 200, 'text/xml; charset=utf-8', servedWsdl(address, config.sandboxUrl));
    }
    response.setHeader('allow', 'POST');
    sendSentence(response, 405, 'Send SOAP requests with POST, or add ?wsdl to get the description of this service.');
  };
}
