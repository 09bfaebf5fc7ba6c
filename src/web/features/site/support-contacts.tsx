import { Anchor, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { everyPageRoutes } from '../../api/every-page-routes.ts';
import { useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';

export function SupportEmail(): ReactNode {
  const address = useApi(everyPageRoutes.about, {}).data?.supportEmail;
  return address && <Anchor href={`mailto:${address}`}>{address}</Anchor>;
}

export function PhoneList(): ReactNode {
  const isDemo = useApi(everyPageRoutes.about, {}).data?.demo;
  return (
    <Loaded query={useApi(everyPageRoutes.countries, {})}>
      {(countries) => {
        const reachable = countries.filter(({ phone }) => phone);
        if (reachable.length === 0)
          return (
            <Text c="dimmed" size="sm">
              No support phone numbers have been published yet.
            </Text>
          );
        const half = Math.ceil(reachable.length / 2);
        return (
          <>
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing={40} verticalSpacing="sm">
              {[reachable.slice(0, half), reachable.slice(half)]
                .filter((rows) => rows.length > 0)
                .map((rows) => (
                  <DataTable
                    key={rows[0]?.code}
                    compact
                    label={`Support phones, ${rows[0]?.name} to ${rows.at(-1)?.name}`}
                    rows={rows}
                    rowKey={({ code }) => code}
                    columns={[
                      { header: 'Country', cell: ({ name }) => name, fit: true },
                      {
                        header: 'Phone',
                        cell: ({ phone }) => (
                          <Anchor href={`tel:${phone?.replace(/\(0\)|[^+\d]/g, '')}`}>{phone}</Anchor>
                        ),
                        fit: true,
                      },
                      { header: 'Service time', cell: ({ serviceTime }) => serviceTime },
                    ]}
                  />
                ))}
            </SimpleGrid>
            {isDemo && (
              <Text c="dimmed" size="sm" mt="xs">
                These phone numbers are only samples, and do not work.
              </Text>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
