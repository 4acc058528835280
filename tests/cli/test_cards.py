"""Reads the material cards back with parsers of its own, and runs one in CalculiX."""

import math
import shutil
import subprocess
import unittest

import numpy as np
from program import ProgramTest

ABS = "[study]\nmodel = plasticity\n[card]\ndensity = 1040\n"
ABS += "[plasticity]\ntests = tension v4 compression shear1\n"
STEEL = """[study]\nmodel = plasticity\n[plasticity]\nmaterial = voce\ntests = compression
[values]\nemod = 200000\nyield = 300\nsaturation = 250\ndecay = 10\nslope = 600\n"""
FIELDS = {
    "*MAT_SAMP-1": [
        "mid ro bulk gmod emod nue rbcfac numint",
        "lcid_t lcid_c lcid_s lcid_b nuep lcid_p - incdam",
        "lcid_d epfail deprpt lcid_tri lcid_lc",
        "miter mips - incfail iconv asaf - nhsv",
    ],
    "*MAT_ADD_DAMAGE_GISSMO": [
        "mid - dtyp refsz numfip",
        "lcsdg ecrit dmgexp dcrit fadexp lcregd",
        "lcsrs shrf biaxf lcdlim midfail hisvn",
    ],
    "*MAT_PIECEWISE_LINEAR_PLASTICITY": ["mid ro e pr sigy etan fail tdel", "c p lcss lcsr vp", "-", "-"],
}
STRAINS = np.concatenate([[0], np.geomspace(1e-5, 1, 500)])
# A cube of 1 mm, strained along x.
CUBE = """*NODE
1,0,0,0\n2,1,0,0\n3,1,1,0\n4,0,1,0\n5,0,0,1\n6,1,0,1\n7,1,1,1\n8,0,1,1
*ELEMENT, TYPE=C3D8, ELSET=CUBE\n1,1,2,3,4,5,6,7,8
*NSET, NSET=X0\n1,4,5,8\n*NSET, NSET=Y0\n1,2,5,6\n*NSET, NSET=Z0\n1,2,3,4\n*NSET, NSET=X1\n2,3,6,7
*INCLUDE, INPUT=abaqus-calculix.inp
*SOLID SECTION, ELSET=CUBE, MATERIAL=SHERD_1
*BOUNDARY\nX0,1,1\nY0,2,2\nZ0,3,3
*STEP, {geometry}INC=1000\n*STATIC\n0.004,1,1e-6,0.004\n*BOUNDARY\nX1,1,1,{travel}
*NODE PRINT, NSET=X1, TOTALS=ONLY\nRF\n*EL PRINT, ELSET=CUBE\nS\n*END STEP
"""


def polynomial(strain, a, b, c, d):
    e = np.minimum(strain, 0.05)
    return a * e**2 + b * e + c + d * np.sqrt(e) + 100 * (strain - e)


def tension(strain):
    return polynomial(strain, 43416.1, -3934.39, 9.702, 551.24)


def compression(strain):
    return polynomial(strain, 51000, -3900, 12.5, 550)


def rate_factor(rate):
    return 1 + (rate / 27572.1) ** (1 / 3.7482)


def simo_plastic_strain(stretch, force, stress):
    """Along a uniaxial path of the unit cube, by the flow rule of Simo (1988) that CalculiX uses.

    It grows 1 + stress / 3G times as fast as the logarithmic plastic strain does."""
    volume = np.append(1, force * stretch / stress)
    strain = np.diff(np.log(np.append(1, stretch)) - np.log(volume) / 3)
    # Of the elastic left Cauchy-Green tensor: axial less lateral component, and the mean of all three.
    difference = volume * np.append(0, stress) / (2127.3 / 2.7)
    midway = (difference[1:] + difference[:-1]) / 2
    mean = 1 + np.cumsum(2 / 3 * midway * strain)
    return np.abs(np.cumsum(strain + (midway * strain - np.diff(difference)) / (3 * mean)))


def columns(line, width):
    return [float(line[i : i + width].strip() or 0) for i in range(0, len(line), width)]  # noqa: E203


class Deck:
    """An LS-DYNA keyword file, read by columns alone."""

    def __init__(self, path):
        self.blocks, self.curves, self.tables, self.comments = [], {}, {}, ""
        for line in path.read_bytes().decode("ascii").splitlines():
            assert len(line) <= 80, line
            if line.startswith("$"):
                self.comments += line[1:]
            elif line.startswith("*"):
                self.blocks.append((line, []))
            else:
                self.blocks[-1][1].append(line)
        assert self.blocks[0] == ("*KEYWORD", []) and self.blocks[-1] == ("*END", [])
        for index, (keyword, lines) in enumerate(self.blocks):
            if keyword.startswith("*DEFINE"):
                number = int(lines[0][:10])
                assert number not in self.curves and number not in self.tables
                points = np.array([columns(line, 20) for line in lines[1:]]).T
                assert np.all(np.diff(points[0]) > 0)
            if keyword == "*DEFINE_CURVE":
                assert columns(lines[0], 10)[1:] == [0, 1, 1, 0, 0, 0, 10001]
                self.curves[number] = points
            if keyword == "*DEFINE_TABLE":
                following = self.blocks[index + 1 : -1]  # noqa: E203
                assert [name for name, _ in following] == ["*DEFINE_CURVE"] * len(points[0])
                self.tables[number] = points[0], [int(each[0][:10]) for _, each in following]

    def lines(self, keyword):
        return [line for name, lines in self.blocks if name == keyword for line in lines]

    def fields(self, keyword):
        lines = self.lines(keyword)
        assert len(lines) == len(FIELDS[keyword])
        named = [zip(names.split(), columns(line, 10)) for names, line in zip(FIELDS[keyword], lines)]
        return {name: value for line in named for name, value in line}

    def curve(self, number, x):
        return np.interp(x, *self.curves[number])

    def table(self, number, rate, x):
        log_rates, curves = self.tables[number]
        assert log_rates[0] < 0
        values = np.array([self.curve(each, x) for each in curves])
        return np.array([np.interp(math.log(rate), log_rates, column) for column in values.T])


def read_plastic(path):
    blocks = {}
    for line in path.read_bytes().decode("ascii").splitlines():
        if line.startswith("**"):
            continue
        if line.startswith("*"):
            rows = blocks.setdefault(line.split(",")[0], [])
        else:
            rows.append([float(field[:20]) for field in line.split(",")])
    return {keyword: np.array(rows) for keyword, rows in blocks.items()}


def read_csv(path):
    return np.loadtxt(path, delimiter=",", skiprows=1).T


class Cards(ProgramTest):
    def cards(self, study, *options, out="out"):
        self.sherd("simulate", self.write("study.ini", study), "--out", out, *options)
        return self.folder / out / "cards"

    def assert_near(self, actual, expected, tolerance):
        np.testing.assert_allclose(actual, expected, rtol=tolerance)

    def test_samp_card_holds_the_papers_material(self):
        cards = self.cards(ABS)
        deck = Deck(cards / "ls-dyna.k")
        samp, gissmo = deck.fields("*MAT_SAMP-1"), deck.fields("*MAT_ADD_DAMAGE_GISSMO")
        table_a1 = dict(ro=1.04e-9, nue=0.35, dtyp=1, ecrit=0, dmgexp=1, dcrit=1)
        self.assertEqual({name: {**samp, **gissmo}[name] for name in table_a1}, table_a1)
        self.assertEqual(samp["mid"], gissmo["mid"])
        self.assert_near([samp["emod"], samp["bulk"], samp["gmod"]], 2127.3 / np.array([1, 0.9, 2.7]), 1e-6)
        self.assert_near(deck.curve(samp["lcid_c"], STRAINS), compression(STRAINS), 1.2e-3)
        for rate in np.geomspace(1e-12, 1e4, 40):
            expected = tension(STRAINS) * rate_factor(rate)
            self.assert_near(deck.table(samp["lcid_t"], rate, STRAINS), expected, 3e-3)
        ratio = 0.2265 + (0.5 - 0.2265) * np.exp(-5 * STRAINS / 0.1232)
        self.assert_near(deck.curve(samp["lcid_p"], STRAINS), ratio, 1.2e-3)
        self.assert_near(deck.curve(samp["lcid_p"], -STRAINS), 0.5, 1e-9)
        table_1 = [[-0.333, -0.25, 0.05, 0.2, 0.43, 0.666, 0.7], [0.3, 0.3, 0.05, 0.04, 0.04, 0.24, 0.24]]
        self.assertEqual(deck.curves[gissmo["lcsdg"]].tolist(), table_1)
        for words in (
            "We have not run LS-DYNA",
            "Units: mm-t-s",
            "Element size: 1 mm",
            "compression: equivalent plastic strain to 0.3 (failure); static",
            "mean rate 11.1 1/s",
            "were not identified",
        ):
            self.assertIn(words, deck.comments)
        self.assertIn("WARNING: *PLASTIC is von Mises", (cards / "abaqus-calculix.inp").read_text())

    def test_one_element_decks_and_their_curves(self):
        folder = self.cards(ABS, "--card.element_size=2", "--card.id=7") / "one-element"
        failure = {"tension": 0.04, "tension-fast": 0.04, "compression": 0.3, "biaxial": 0.24}
        for name in [*failure, "shear"]:
            deck = Deck(folder / f"{name}.k")
            time, strain, stress, plastic = read_csv(folder / f"{name}.csv")
            card = Deck(folder / deck.lines("*INCLUDE")[0])
            self.assertEqual(columns(deck.lines("*PART")[1], 10)[2], card.fields("*MAT_SAMP-1")["mid"])
            self.assertFalse(set(deck.curves) & set(card.curves))
            self.assertGreater(float(deck.lines("*CONTROL_TERMINATION")[0][:10]), time[-1])
            nodes = {int(line[:8]): np.array(columns(line[8:], 16)) for line in deck.lines("*NODE")}
            a, b, _, d, e, *_ = (nodes[node] for node in columns(deck.lines("*ELEMENT_SOLID")[0], 8)[2:])
            self.assertEqual(np.cross(b - a, d - a) @ (e - a), 8)
            for node, _, *held in (columns(line, 10) for line in deck.lines("*BOUNDARY_SPC_NODE")):
                self.assertEqual(held, list(nodes[node] == 0))
            self.assertEqual([nodes[n][0] for n in columns(deck.lines("*SET_NODE_LIST")[1], 10)], [2] * 4)
            np.testing.assert_allclose(np.log1p(deck.curve(1, time) / 2), strain, atol=1e-5)
            self.assertEqual(stress[-1], 0)
            if name in failure:
                self.assert_close(plastic[-1], failure[name], 2e-3)
        for name, law in ("tension", tension), ("tension-fast", tension), ("compression", compression):
            time, strain, stress, _ = np.abs(read_csv(folder / f"{name}.csv"))[:, :-1]
            plastic, flowing = strain - stress / 2127.3, strain > 0.01
            expected = law(plastic[flowing]) * rate_factor(np.gradient(plastic, time)[flowing])
            self.assert_near(stress[flowing], expected, 0.01)

    def test_every_unit_system_holds_the_same_material(self):
        study = ABS.replace("tension v4 compression shear1", "compression").replace("1040", "1100")
        # Of stress in MPa, of density in kg/m^3, of time in s and of length in mm.
        systems = {
            "mm-t-s": (1, 1e12, 1, 1),
            "mm-kg-ms": (1e3, 1e9, 1e-3, 1),
            "mm-g-ms": (1, 1e6, 1e-3, 1),
            "m-kg-s": (1e-6, 1, 1, 1e3),
            "cm-g-us": (1e5, 1e3, 1e-6, 10),
            "in-lbf-s": (6.894757e-3, 1.0686895e7, 1, 25.4),
        }
        first = None
        for name, (mpa, density, second, mm) in systems.items():
            cards = self.cards(study, "--units", name, out=name)
            deck, plastic = Deck(cards / "ls-dyna.k"), read_plastic(cards / "abaqus-calculix.inp")
            samp = deck.fields("*MAT_SAMP-1")
            self.assertIn(f"Units: {name}", deck.comments)
            self.assertIn("nothing supports the rate effect", deck.comments)
            self.assert_near([samp["ro"], plastic["*DENSITY"][0, 0]], 1100 / density, 1e-4)
            self.assert_near([samp["emod"], plastic["*ELASTIC"][0, 0]], 2127.3 / mpa, 1e-5)
            time, _, stress, _ = read_csv(cards / "one-element" / "tension.csv")
            found = np.concatenate(
                [
                    deck.table(samp["lcid_t"], 3 * second, STRAINS) * mpa,
                    deck.curve(samp["lcid_c"], STRAINS) * mpa,
                    plastic["*PLASTIC"][:, 0] * mpa,
                    time * second,
                    stress * mpa,
                    Deck(cards / "one-element" / "tension.k").curve(1, time) * mm,
                ]
            )
            first = found if first is None else first
            self.assert_near(found, first, 1e-6)

    def run_cube(self, cards, travel, geometry="NLGEOM, "):
        """Displacement, force and true stress at each increment."""
        (cards / "cube.inp").write_text(CUBE.format(travel=travel, geometry=geometry))
        subprocess.run(["ccx", "cube"], cwd=cards, check=True, capture_output=True)
        lines = [line.split() for line in (cards / "cube.dat").read_text().splitlines() if line.strip()]
        starts = [i for i, words in enumerate(lines) if words[0] == "total"]
        rows = [
            [float(lines[i][-1]) * travel, float(lines[i + 1][0]), float(lines[i + 3][2])] for i in starts
        ]
        self.assert_close(rows[-1][0], travel, 1e-6)
        return np.array(rows).T

    def test_a_metal_has_a_von_mises_card(self):
        deck = Deck(self.cards(STEEL, "--card.density=7850") / "ls-dyna.k")
        card = deck.fields("*MAT_PIECEWISE_LINEAR_PLASTICITY")
        self.assertEqual([card[name] for name in ("ro", "e", "pr", "sigy")], [7.85e-9, 200000, 0.3, 300])
        voce = 300 + 250 * (1 - np.exp(-10 * STRAINS)) + 600 * STRAINS
        self.assert_near(deck.curve(card["lcss"], STRAINS), voce, 1.2e-3)

    def test_a_density_is_never_guessed(self):
        cards = self.cards(STEEL, "--card.id=99999")
        self.assertNotIn("*DENSITY", read_plastic(cards / "abaqus-calculix.inp"))
        card = Deck(cards / "ls-dyna.k")
        self.assertEqual(card.lines("*MAT_PIECEWISE_LINEAR_PLASTICITY")[0][10:20], " &rho99999")
        self.assertFalse(card.lines("*PARAMETER"))
        (defined,) = Deck(cards / "one-element" / "tension.k").lines("*PARAMETER")
        self.assertEqual((defined[:10], float(defined[10:])), ("Rrho99999 ", 1e-9))

    @unittest.skipUnless(shutil.which("ccx"), "CalculiX is absent")
    def test_calculix_returns_our_force_for_a_metal(self):
        cards = self.cards(STEEL)
        ours = read_csv(cards.parent / "curves" / "compression.csv")
        travel, force, _ = -self.run_cube(cards, -0.4)
        # The block is 10 mm high, with a section of 40 mm^2.
        self.assert_near(40 * force, np.interp(10 * travel, *ours), 0.01)

    @unittest.skipUnless(shutil.which("ccx"), "CalculiX is absent")
    def test_calculix_returns_the_polymers_tensile_curve(self):
        cards, law = self.cards(ABS), tension(STRAINS)
        curve = [0, *(STRAINS + law / 2127.3)], [0, *law]
        strain, _, stress = self.run_cube(cards, 0.08, geometry="")
        self.assert_near(stress, np.interp(strain, *curve), 0.01)
        # With NLGEOM all of the difference is in how CalculiX counts plastic strain. Its sign follows the
        # load's, so no other table would serve both tension and compression.
        worst = []
        for stroke in 0.08, -0.075:
            travel, force, stress = self.run_cube(cards, stroke)
            plastic = simo_plastic_strain(1 + travel, force, stress)
            flowing = plastic > 2e-3
            self.assert_near(np.abs(stress[flowing]), tension(plastic[flowing]), 0.002)
            excess = np.abs(stress) / np.interp(np.abs(np.log1p(travel)), *curve) - 1
            worst.append(excess[np.abs(excess).argmax()])
        self.assertTrue(worst[0] > 0.01 and worst[1] < -0.01, worst)

    def test_bad_options_are_refused(self):
        self.write("study.ini", ABS)
        self.refused("one of mm-t-s", "simulate", "study.ini", "--units=furlongs")
        for density in ("1.04e-9", "1.04"):
            self.refused("card.density", "simulate", "study.ini", f"--card.density={density}")


if __name__ == "__main__":
    unittest.main()
