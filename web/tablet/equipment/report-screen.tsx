import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { useMirror } from '../context.ts';
import ReportScreen from '../findings/report-screen.tsx';
import { viewEquipment } from './view.ts';

export default function ReportOnMachine(): ReactNode {
  const { id } = useParams<{ id: string }>();
  return <ReportScreen on={{ id, name: viewEquipment(useMirror()).get(id)?.name }} />;
}
