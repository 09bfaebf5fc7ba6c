import { Box, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Markdown } from '../Markdown.tsx';
import { LongTextField } from './LongTextField.tsx';
import type { FieldProps } from './use-field.ts';

function Preview({ name }: { name: string }): ReactNode {
  return <Markdown>{useWatch({ name }) || 'Nothing to preview yet.'}</Markdown>;
}

export function MarkdownField(props: FieldProps & { rows: number }): ReactNode {
  return (
    <Tabs defaultValue="write" keepMountedMode="display-none">
      <Tabs.List mb="sm">
        <Tabs.Tab value="write">Write</Tabs.Tab>
        <Tabs.Tab value="preview">Preview</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="write">
        <LongTextField required {...props} />
      </Tabs.Panel>
      <Tabs.Panel value="preview">
        <Box mih={160}>
          <Preview name={props.name} />
        </Box>
      </Tabs.Panel>
    </Tabs>
  );
}
