"""Made-up files in the layout of each release."""

HETIONET = {
    "hetionet-v1.0-nodes.tsv": (
        "id\tname\tkind\n"
        "Compound::DB1\tAlphamab\tCompound\n"
        'Compound::DB2\t2,4-"beta" acid\tCompound\n'
        "Disease::DOID:1\tSjögren-like fever\tDisease\n"
        "Gene::1\tNA\tGene\n"
        "Gene::12\tNULL\tGene\n"
    ),
    "hetionet-v1.0-edges.sif": (
        "source\tmetaedge\ttarget\n"
        "Compound::DB1\tCtD\tDisease::DOID:1\n"
        "Compound::DB1\tCrC\tCompound::DB2\n"
        "Gene::1\tGr>G\tGene::12\n"
    ),
}

BIOKG = {
    "biokg.links.tsv": (
        "DB90001\tDDI\tDB90002\n"
        "DB90001\tDPI\tP90001\n"
        "DB90001\tDRUG_CARRIER\tP90001\n"
        "DB90002\tDPI\tP90002\n"
        "P90001\tMEMBER_OF_COMPLEX\tR-HSA-1\n"
        "P90001\tPROTEIN_PATHWAY_ASSOCIATION\tR-HSA-1\n"
        "P90002\tPROTEIN_PATHWAY_ASSOCIATION\tR-MMU-1\n"
        "C90003\tPROTEIN_DISEASE_ASSOCIATION\tD900001\n"
    ),
    "biokg.metadata.drug.tsv": (
        "DB90001\tPRODUCT\tBrandex\n"
        "DB90009\tNAME\tUnlinked\n"
        "DB90001\tNAME\tAlphic_acid\n"
        "DB90001\tSYNONYM\t2__alphyl__ester\n"
    ),
    "biokg.metadata.protein.tsv": (
        "P90001\tNAME\tALBU\n"
        "P90002\tFULL_NAME\tSerum albumin\n"
        "P90001\tFULL_NAME\tSerum albumin {ECO:0000305|PubMed:1}\n"
        "P90001\tSPECIES\tHUMAN\n"
        "P90002\tNAME\tALBU\n"
        "P90002\tSPECIES\tMOUSE\n"
    ),
    "biokg.metadata.disease.tsv": "D900001\tNAME\tFever, Made-Up\n",
    "biokg.metadata.pathway.tsv": "R-HSA-1\tNAME\tSignalling\nR-MMU-1\tNAME\tSignalling\n",
    "biokg.properties.drug.tsv": "DB90001\tDRUG_ATC_CODE\tATC:Z\nDB90001\tDRUG_ATC_CODE\tATC:Z01\n",
    "biokg.properties.protein.tsv": "",
}

HPO = {
    "hp.obo": r"""data-version: hp/releases/2001-02-03
default-namespace: human_phenotype

[Term]
id: HP:1
name: Odd limb

[Term]
id: HP:2
name: Odd finger
alt_id: HP:8
def: "A finger that is \"odd\"." [PMID:1]
synonym: "Strange finger" EXACT layperson []
synonym: "Strange hand" BROAD []
synonym: "Strange digit" RELATED []
is_a: HP:1 ! Odd limb

[Term]
id: HP:3
name: Odd toe
is_a: HP:1 ! Odd limb

[Term]
id: HP:9
name: obsolete Weird toe
is_obsolete: true
replaced_by: HP:3

[Typedef]
id: part_of
name: part of
""",
    "phenotype.hpoa": (
        "#version: 2001-02-03\n"
        "database_id\tdisease_name\tqualifier\thpo_id\treference\tevidence\tonset\tfrequency\tsex\tmodifier"
        "\taspect\tbiocuration\n"
        "OMIM:1\tAlpha syndrome\t\tHP:2\tPMID:1;PMID:2\tPCS\t\t3/4\tMALE\t\tP\tx\n"
        "OMIM:1\tAlpha syndrome\t\tHP:2\tPMID:3\tPCS\t\t0/5\t\t\tP\tx\n"
        "OMIM:1\tAlpha disease\t\tHP:9\tPMID:3\tPCS\t\tHP:0040285\t\t\tP\tx\n"
        "ORPHA:2\tBeta syndrome\tNOT\tHP:2\tORPHA:2\tTAS\t\t\t\t\tP\tx\n"
        "ORPHA:2\tBeta syndrome\tNOT\tHP:1\tORPHA:2\tTAS\t\t\tFEMALE\t\tP\tx\n"
        "ORPHA:2\tBeta syndrome\t\tHP:3\tORPHA:2\tTAS\t\t10/20\t\t\tP\tx\n"
    ),
    "genes_to_phenotype.txt": (
        "ncbi_gene_id\tgene_symbol\thpo_id\thpo_name\tfrequency\tdisease_id\n"
        "1\tAAA1\tHP:2\tOdd finger\t3/9\tOMIM:1\n"
        "1\tAAA1\tHP:3\tOdd toe\tHP:0040285\tOMIM:1\n"
        "2\t-\tHP:2\tOdd finger\t-\tORPHA:2\n"
    ),
}


def write_release(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
