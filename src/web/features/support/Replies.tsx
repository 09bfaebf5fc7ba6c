import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { SCAN_RESULT } from '../../../contract/baseline.ts';
import type { AttachedFile, SupportReply } from '../../../contract/support.ts';
import { formatSize } from '../../ui/format-size.ts';
import { SaveScannedFileButton } from '../../ui/SaveScannedFileButton.tsx';
import { Message } from '../../ui/Thread.tsx';

export type LoadFile = (fileId: string, query: { acknowledged?: 'true' }) => Promise<Blob>;

function Attachment({
  file: { id, name, size, scanLabels, flagged },
  load,
}: {
  file: AttachedFile;
  load: LoadFile;
}): ReactNode {
  return (
    <Group gap={6}>
      <Text size="sm" c={flagged ? 'var(--bad)' : undefined}>
        <b>{name}</b>, {formatSize(size)}. Malware scan: {scanLabels[SCAN_RESULT]}.
      </Text>
      <SaveScannedFileButton
        name={name}
        flagged={flagged}
        load={(query) => load(id, query)}
        aria-label={`Download ${name}`}
      >
        Download
      </SaveScannedFileButton>
    </Group>
  );
}

interface Props {
  replies: SupportReply[];
  reader: 'SENDER' | 'STAFF';
  loadFile: LoadFile;
  /** Shown below a reply. */
  children?(reply: SupportReply): ReactNode;
}

/** The messages of a request, for a `Thread`. */
export function Replies({ replies, reader, loadFile, children }: Props): ReactNode {
  return replies.map((reply, position) => (
    <Message
      key={position}
      by={reply.fromSender || reader === 'STAFF' ? reply.by : `${reply.by} (Support Team)`}
      at={reply.at}
      text={reply.message}
      isOwn={Boolean(reply.fromSender) === (reader === 'SENDER')}
    >
      {reply.file && <Attachment file={reply.file} load={loadFile} />}
      {children?.(reply)}
    </Message>
  ));
}
