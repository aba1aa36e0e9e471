CREATE TABLE "checklist_imports" (
	"site_id" uuid NOT NULL,
	"checklist_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"sample" jsonb NOT NULL,
	"kept" jsonb NOT NULL,
	CONSTRAINT "checklist_imports_site_id_checklist_id_pk" PRIMARY KEY("site_id","checklist_id")
);
--> statement-breakpoint
ALTER TABLE "checklist_imports" ADD CONSTRAINT "checklist_imports_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE no action ON UPDATE no action;