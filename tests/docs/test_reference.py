"""Every name that clang finds in the headers has a description in the reference that Doxygen makes of them."""

import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from headers import read_headers
from manual import ROOT, run


def described_names(xml):
    def is_described(element):
        parts = element.find("briefdescription"), element.find("detaileddescription")
        return any(text.strip() for part in parts for text in part.itertext())

    for file in xml.glob("*.xml"):
        for compound in ElementTree.parse(file).iter("compounddef"):
            title = compound.findtext("compoundname")
            is_header = compound.get("kind") == "file"
            if is_described(compound):
                yield f"scene2d/{title}" if is_header else title
            for member in compound.iter("memberdef"):
                name = member.findtext("name")
                if is_described(member):
                    yield name if is_header else f"{title}.{name}"
                for value in filter(is_described, member.iter("enumvalue")):
                    yield f"{name}.{value.findtext('name')}"


class Reference(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="a reference ")
        cls.addClassCleanup(folder.cleanup)
        cls.output = Path(folder.name)
        run("cmake", f"-DOUTPUT={cls.output}", "-P", ROOT / "src/packaging/Reference.cmake")

    def test_every_public_name_is_documented(self):
        described = set(described_names(self.output / "xml"))
        names = (item for item in read_headers(ROOT / "include") if item.kind != "include")
        missing = [f"{item.header}: {item.name}" for item in names if item.name not in described]
        self.assertFalse(len(missing), "\n".join(["These have no comment:", *missing]))

    def test_doxygen_warns_of_nothing(self):
        self.assertEqual((self.output / "warnings.txt").read_text(), "")

    def test_the_front_page_links_every_header(self):
        page = ElementTree.parse(self.output / "xml/indexpage.xml")
        linked = {link.text for link in page.iter("ref")} | {"scene2d.h"}
        headers = {path.name for path in (ROOT / "include/scene2d").glob("*.h")}
        self.assertFalse(headers - linked, "Add these to src/packaging/reference/front.dox.")
