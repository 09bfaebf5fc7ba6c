import { Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { unescapeXml } from '../../../domain/diagnosis/decode.ts';
import { findOperation } from '../../../domain/operations.ts';
import { SHELLS } from '../../../domain/soap/curl-command.ts';
import { NO_PACK } from '../../../domain/soap/sample-request.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { ShellChoice, useShell } from '../credentials/ShellChoice.tsx';
import { SendRequest } from '../try-call/SendRequest.tsx';

/** The server writes each request, and its curl command for every shell, between four backticks. */
const COMMAND = new RegExp(`^\`{4}(${SHELLS.join('|')})$.*?^\`{4}$`, 'gms');
const AFTER_REQUEST = /(?<=<\/soap:Envelope>\n`{4})$/m;
const REQUEST_AT_END = /^`{4}xml\n(.*)\n`{4}$/ms;

function SendTutorialRequest({ xml }: { xml: string }): ReactNode {
  const [, code, service] = /<ns2:(?:(G\d+)|(\w+)Ping)Request>/.exec(xml) ?? [];
  const operation = findOperation(code ?? `Ping${service}`);
  const serial = unescapeXml(/ns1:sn="([^"]*)"/.exec(xml)?.[1] ?? '');
  if (operation?.form === 'certificate')
    return (
      <Text size="sm">Send this request with curl. The portal cannot hand you the certificate in its answer.</Text>
    );
  return (
    operation && (
      <SendRequest xml={xml} operation={operation.code} serial={serial === NO_PACK.serialNumber ? undefined : serial} />
    )
  );
}

export function ChapterText({ markdown }: { markdown: string }): ReactNode {
  const [shell] = useShell();
  const shown = markdown.replace(COMMAND, (block, language) => (language === shell ? block : ''));
  const sections = shown.replace(/^## /gm, '### ').split(AFTER_REQUEST);
  return (
    <>
      {shown !== markdown && <ShellChoice />}
      {sections.map((section, place) => {
        const xml = REQUEST_AT_END.exec(section)?.[1];
        return (
          <Fragment key={place}>
            <Markdown>{section}</Markdown>
            {xml && <SendTutorialRequest xml={xml} />}
          </Fragment>
        );
      })}
    </>
  );
}
