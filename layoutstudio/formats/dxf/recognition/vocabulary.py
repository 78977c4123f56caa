"""The words by which layers, blocks and rooms are known, in the languages that drawings commonly come in.

A word matches whole, whatever its case and accents. A `*` stands for more letters, and `_` for a space or none.
Words in scripts that are written without spaces match anywhere. The lists are model-written.
"""

import functools
import re
import unicodedata

from layoutstudio.layout.model import COLUMN, DOOR, FRONT_DOOR, SHAFT, WINDOW

DIMENSIONS, ANNOTATION, FURNITURE, SHEET, SURROUNDINGS = "dimensions", "annotation", "furniture", "sheet", "site"
WALL, AREA, OPENING, PIECE = "wall", "area", "opening", "piece"

_THINGS = {
    DIMENSIONS: """dim dims dimen* defpoints measure* bemass* bemas* masse massketten cota* cote cotes cotation*
        quot* kote wymiar* maat* mitat olcu* размер* 标注 尺寸 寸法 치수 ابعاد""",
    ANNOTATION: """text* txt anno* note notes label* tag tags iden mark* name* sched* beschrift* *stempel bezeichn*
        testi testo scritte rotul* nombre* noms tekst* opis* yazi текст* надпис* экспликац* 文字 文本 名称 室名 문자""",
    FRONT_DOOR: """front_door* entrance_door* entry_door* main_door* haustur* haustuer* eingangstur* eingangstuer*
        porte_d_entree porte_entree puerta_principal puerta_de_entrada portoncino voordeur* 入户门 玄関ドア""",
    DOOR: """door* drs tur turen tuer* innentur* zimmertur* schiebetur* porte portes puerta* porta portas deur*
        dorr* dor dore ovi ovet drzwi dvere usa usi kapi* ajto* pintu двер* 门 門 ドア 扉 문 باب ابواب""",
    WINDOW: """window* win wins wind wdw* glaz* glass curtain_wall* *fenster* fenetre* ventan* finestr* janela* raam
        ramen fonster vindu* ikkun* okno okna ferestr* fereastra pencere* ablak* jendela окн* окон* вікн* 窗 窓 창
        창호 نوافذ شباك""",
    OPENING: """opening* opng* offnung* oeffnung* ouverture* menuiserie* abertura* carpinteria* infissi esquadria*
        проем* 建具""",
    COLUMN: """col cols column* colm pillar* post posts pier piers *stutze* *stuetze* saule* poteau* pilier*
        colonne* pilar pilares pilastr* coluna* kolom* pelare pilari* slup* sloup* stalp* kolon* колонн* 柱 기둥
        اعمدة""",
    SHAFT: """shaft* shft duct riser* chase *schacht* gaine* tremie patinillo* conducto cavedi* schakt hormi szacht*
        saft шахт* вентшахт* 管井 风井 管道井 烟道 シャフト""",
    FURNITURE: """furn* fur fixt* equip* eqpm applianc* sanit* plumb* casework case cabinet* counter* millwork
        joinery wardrobe* *mobel* *moebel* moblier* einricht* mobilier meuble* mueble* mobiliari* mobili mobila
        arred* moveis meubel* meble nabytek kaluste* mobilya tefris мебел* сантех* оборуд* 家具 洁具 가구 اثاث""",
    WALL: """railing* balustr* hral parapet* gelander gelaender garde_corps barandill* 栏杆
        *wall* partition* outline footprint perimeter shell envelope masonry brick* wand wande waende *wand
        *waende *wande mauer* mur murs cloison* muro muros muri murat* pared* tabique* parete pareti tramezz*
        alvenaria* muur muren wanden vagg* vegg* seina* scian* stena steny zdi perete pereti zid* duvar* fal falak
        dinding стен* стін* перегород* 墙 墻 牆 壁 벽 벽체 جدران حوائط""",
    SHEET: """title* ttlb frame* border* sheet* legend* logo north* scale* viewport* vport* plankopf rahmen
        cartouche cadre cajetin marco cartiglio carimbo штамп* рамк* 图框 図枠""",
    SURROUNDINGS: """grid* axis axes axe achse* eje ejes eixo* assi osie centerline* centreline* stair* strs steps
        treppe* escal* scala schody roof* dach* toit* ceil* clng beam* slab* elec* light* lite power hvac mech*
        pipe* drain* site plot lot setback* property tree* plant* landscap* garden road* car cars fence* section*
        elev elevation* demo* tile* paving оси лестниц* электр* 轴 楼梯 通り芯 階段""",
    AREA: """room* area* space* zone* spac raum* raume flache* flaeche* piece* locaux local locales espacio*
        ambiente* habitacion* recinto* stanz* locali vani camere comodo* ruimte* pomieszcz* mahal помещ* комнат*
        房间 部屋""",
    # Blocks that are furniture, whatever their layer.
    PIECE: """bed beds sofa* couch chair* armchair table* desk toilet wc sink basin lavatory bath bathtub tub shower
        stove cooker hob oven fridge refrigerator washer tv shelf tree plant car bett *tisch stuhl *schrank wanne
        dusche lit chaise canape evier baignoire cama mesa silla inodoro lavabo letto tavolo sedia кровать стол стул
        диван унитаз 床 沙发 桌 椅""",
}

# By the labels of the floorplan kit. The first that matches counts, so "master bath" is no bedroom.
_ROOMS = {
    SHAFT: _THINGS[SHAFT] + " ps ds eps lift elevator aufzug ascenseur ascensor* лифт 电梯",
    "bathroom": """bath* *bathroom wc w_c toilet* toi shower* ensuite en_suite ens powder* washroom restroom
        lavatory t_b bad badezimmer *bad dusche bain bains sdb sde salle_d_eau bano* aseo* bagno bagni banheiro*
        banho lavabo badkamer badrum kylpyhuone kph lazienka koupelna baie banyo kamar_mandi ванн* санузел с_у
        туалет душ* 卫 衛 厕 浴 洗手间 トイレ 洗面 便所 욕실 화장실 حمام""",
    "storage": """stor* closet* clo wic w_i_c walk_in* pantry larder cupboard wardrobe dress* linen abstell* speis*
        ankleide lager keller cellier placard rangement debarras trastero despensa vestidor armario ripostiglio
        dispensa deposito berging forrad varasto vh garderob* spizarnia debara camara kiler кладов* гардероб* 储
        衣帽间 収納 納戸 押入 창고 مخزن""",
    "utility": """util* laundry wash* boiler mud_room mudroom hwr hauswirtschaft* technik* wasch* buanderie lavadero
        lavander* area_de_servico bijkeuken tvatt* khh pralnia kotlownia котельн* постироч* 洗衣 세탁실 다용도실""",
    "balcony": """balcon* balkon* terra* terasa taras teras patio porch veranda* deck loggia logia sit_out sacada
        varanda altan parveke балкон* лоджи* террас* 阳台 陽台 露台 バルコニー ベランダ 발코니 베란다 شرفة بلكونة""",
    "garage": "garag* garaj* carport car_port parking cochera autotalli garaz гараж 车库 車庫 ガレージ 차고",
    "living room": """living* lounge sitting* family* great_room drawing_room reception salon* wohn wohnen
        wohnzimmer wohnraum wohnkuche sejour estar sala_de_estar soggiorno salotto woonkamer vardagsrum stue
        olohuone oh pokoj_dzienny obyvaci* sufragerie camera_de_zi oturma* ruang_tamu гостин* зал вітальня 客厅 客廳
        起居 リビング 居間 ldk ld 거실 معيشة صالة مجلس""",
    "bedroom": """bed common_room
        bed_room* *bedroom* bedrm bdrm bdr br mbr master* guest* nursery kids* child* schlaf* kind
        kinder* eltern* gast gastezimmer chambre* dormitor* habitacion* recamara* alcoba cuarto camera camere
        cameretta letto quarto* suite slaapkamer* sovrum soverom makuuhuone mh sypialnia loznice yatak* kamar_tidur
        спальн* детск* 卧 臥 儿童房 寝室 洋室 子供 침실 안방 نوم""",
    "kitchen": """kitchen* kit kitch kuche kueche kochen cuisine cocina cucina cottura cozinha keuken kok kokken
        kjokken keittio kuchnia kuchyn* bucatarie mutfak dapur кухн* 厨 廚 キッチン 台所 dk 주방 부엌 مطبخ""",
    "hall": """hall hallway corridor* entr* foyer lobby passage landing vestib* circulation flur diele gang windfang
        eingang couloir degagement dgt palier pasillo recibidor distribuidor ingresso corridoio disimpegno corredor
        circulacao hal overloop eteinen przedpokoj korytarz chodba hol antre koridor прихож* коридор холл тамбур
        走廊 过道 玄关 玄関 廊下 ホール 현관 복도 ممر مدخل""",
    "other room": """dining* study office den library playroom gym sauna pooja puja room stair* essen esszimmer
        arbeit* buro buero zimmer treppe* salle* bureau comedor estudio despacho sala pranzo studio escritorio
        jantar eetkamer kamer gabinet jadalnia pokoj birou oda кабинет столов* комнат* 餐厅 餐廳 书房 書房 書斎 和室
        ダイニング 식당 서재 غرفة""",
}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "ı": "i", "æ": "ae"})


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@functools.cache
def _pattern(words: str) -> re.Pattern[str]:
    def one(word: str) -> str:
        inner = re.escape(word.strip("*")).replace("_", " ?")
        is_free = bool(_UNSPACED.search(word))
        return r"\b" * (not is_free and word[0] != "*") + inner + r"\b" * (not is_free and word[-1] != "*")

    return re.compile("|".join(map(one, _plain(words).split())))


def _spaced(name: str) -> str:
    """Its words alone: "A-WallExt_01" has a, wall and ext."""
    return " ".join(re.findall(r"[^\W\d_]+", _plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))))


@functools.lru_cache(maxsize=4096)
def things_named(name: str) -> frozenset[str]:
    """All that the name of a layer or a block says that it holds."""
    words = _spaced(name)
    return frozenset(thing for thing, known in _THINGS.items() if _pattern(known).search(words))


@functools.lru_cache(maxsize=4096)
def room_named(name: str) -> str | None:
    """The kind of room that a name means, or SHAFT. A sentence is a note, whatever rooms it speaks of."""
    words = _spaced(name)
    if words.count(" ") > 4 or _pattern("plan plans flat apartment house project scale grundriss план").search(words):
        return None
    return next((label for label, known in _ROOMS.items() if _pattern(known).search(words)), None)
