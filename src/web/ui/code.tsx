import { ActionIcon, Button } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './code.module.css';
import { useCopy } from './use-copy.ts';

export function CopyText({ text, label, children }: { text: string; label?: string; children: string }): ReactNode {
  const { copied, copy } = useCopy(text);
  return (
    <Button
      variant="default"
      size="compact-sm"
      fz="xs"
      flex="none"
      onClick={copy}
      aria-label={label}
      leftSection={copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
    >
      {copied ? 'Copied' : children}
    </Button>
  );
}

/** A code with its copy button. */
export function CodeValue({ children: text }: { children: string }): ReactNode {
  const { copied, copy } = useCopy(text);
  return (
    <span className={classes.value}>
      <code>{text}</code>
      <ActionIcon
        variant="subtle"
        color="gray"
        c="dimmed"
        size={24}
        onClick={copy}
        aria-label={copied ? 'Copied' : `Copy ${text}`}
      >
        {copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
      </ActionIcon>
    </span>
  );
}

const MAX_COLOURED_LENGTH = 60_000;

/** Highlights the values in the XML. After the split, the values are at the odd indexes. */
function colourXml(xml: string): ReactNode {
  if (xml.length > MAX_COLOURED_LENGTH) return xml;
  const pieces = xml.split(/((?<=>)[^<\n]+(?=<)|(?<=(?<!xmlns(?::\w+)?|<\?xml.*)=")[^"<]*(?="))/);
  return pieces.map((piece, index) => (
    <span key={index} className={index % 2 ? classes.content : classes.markup}>
      {piece}
    </span>
  ));
}

interface BlockProps {
  title: string;
  text: string;
  /** The text to copy, if it differs from the text shown. */
  copy?: string;
  xml?: boolean;
}

export function CodeBlock({ title, text, copy = text, xml }: BlockProps): ReactNode {
  return (
    <figure className={classes.block} style={{ margin: 0 }} aria-label={title}>
      <div className={classes.bar}>
        {title}
        <CopyText text={copy} label={`Copy: ${title}`}>
          Copy
        </CopyText>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>{xml ? colourXml(text) : text}</pre>
    </figure>
  );
}
