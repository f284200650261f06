/* bestreply's double-dummy solver, with the interface of DDS 2.9. Link with -ldds.
 *
 * Suits and strains  0 spades, 1 hearts, 2 diamonds, 3 clubs, 4 no trump
 * Hands              0 North, 1 East, 2 South, 3 West
 * Vulnerability      0 none, 1 both, 2 North-South, 3 East-West
 * Ranks              2 to 14, the ace. A holding has bit 1 << rank for each card.
 * PBN                "W:T5.K4.652.A98542 K6.QJT976.QT7.Q6 ...", clockwise from the hand named
 *
 * A function that returns int gives RETURN_NO_FAULT, or one of the negative codes below. Any
 * function may be called from any thread at any time, and none needs another to be called first.
 */

#ifndef DDS_DLL_H
#define DDS_DLL_H

#include <stdbool.h>

#ifdef _WIN32
#define STDCALL __stdcall
#else
#define STDCALL
#endif

#define DDS_VERSION 20900
#define DDS_HANDS 4
#define DDS_SUITS 4
#define DDS_STRAINS 5
#define MAXNOOFBOARDS 200
#define MAXNOOFTABLES 40

/* RETURN_UNKNOWN_FAULT also stands for a null pointer, a negative count, and bad input to par. */
#define RETURN_NO_FAULT 1
#define RETURN_UNKNOWN_FAULT -1
#define RETURN_ZERO_CARDS -2
#define RETURN_TARGET_TOO_HIGH -3
#define RETURN_DUPLICATE_CARDS -4
#define RETURN_TARGET_WRONG_LO -5
#define RETURN_TARGET_WRONG_HI -7
#define RETURN_SOLNS_WRONG_LO -8
#define RETURN_SOLNS_WRONG_HI -9
#define RETURN_TOO_MANY_CARDS -10
#define RETURN_SUIT_OR_RANK -12
#define RETURN_PLAYED_CARD -13
#define RETURN_CARD_COUNT -14
#define RETURN_THREAD_INDEX -15
#define RETURN_MODE_WRONG_LO -16
#define RETURN_MODE_WRONG_HI -17
#define RETURN_TRUMP_WRONG -18
#define RETURN_FIRST_WRONG -19
#define RETURN_PLAY_FAULT -98
#define RETURN_PBN_FAULT -99
#define RETURN_TOO_MANY_BOARDS -101
#define RETURN_THREAD_CREATE -102
#define RETURN_THREAD_WAIT -103
#define RETURN_THREAD_MISSING -104
#define RETURN_NO_SUIT -201
#define RETURN_TOO_MANY_TABLES -202
#define RETURN_CHUNK_SIZE -301

/* What ErrorMessage gives for each. */
#define TEXT_NO_FAULT "Success"
#define TEXT_UNKNOWN_FAULT "General error"
#define TEXT_ZERO_CARDS "Zero cards"
#define TEXT_TARGET_TOO_HIGH "Target exceeds number of tricks"
#define TEXT_DUPLICATE_CARDS "Cards duplicated"
#define TEXT_TARGET_WRONG_LO "Target is less than -1"
#define TEXT_TARGET_WRONG_HI "Target is higher than 13"
#define TEXT_SOLNS_WRONG_LO "Solutions parameter is less than 1"
#define TEXT_SOLNS_WRONG_HI "Solutions parameter is higher than 3"
#define TEXT_TOO_MANY_CARDS "Too many cards"
#define TEXT_SUIT_OR_RANK "currentTrickSuit or currentTrickRank has wrong data"
#define TEXT_PLAYED_CARD "Played card also remains in a hand"
#define TEXT_CARD_COUNT "Wrong number of remaining cards in a hand"
#define TEXT_THREAD_INDEX "Thread index is not 0 .. maximum"
#define TEXT_MODE_WRONG_LO "Mode parameter is less than 0"
#define TEXT_MODE_WRONG_HI "Mode parameter is higher than 2"
#define TEXT_TRUMP_WRONG "Trump is not in 0 .. 4"
#define TEXT_FIRST_WRONG "First is not in 0 .. 2"
#define TEXT_PLAY_FAULT "AnalysePlay input error"
#define TEXT_PBN_FAULT "PBN string error"
#define TEXT_TOO_MANY_BOARDS "Too many boards requested"
#define TEXT_THREAD_CREATE "Could not create threads"
#define TEXT_THREAD_WAIT "Something failed waiting for thread to end"
#define TEXT_THREAD_MISSING "Multi-threading system not present"
#define TEXT_NO_SUIT "Denomination filter vector has no entries"
#define TEXT_TOO_MANY_TABLES "Too many DD tables requested"
#define TEXT_CHUNK_SIZE "Chunk size is less than 1"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Settings ---- */

struct DDSInfo {
  int major, minor, patch; /* Of the interface: 2, 9, 0 */
  char versionString[10];
  int system; /* 1 Windows, 3 Linux, 4 Apple, 0 another */
  int numBits;
  int compiler;    /* 0 */
  int constructor; /* 0 */
  int numCores;
  int threading; /* As last given to SetThreading, or 5 */
  int noOfThreads;
  char threadSizes[128];
  char systemString[1024]; /* For people. It begins with "bestreply". */
};

/* A limit of 0 is none. There is at most a thread for each processor, with at most 96 MiB. */
void STDCALL SetResources(int maxMemoryMB, int maxThreads);
void STDCALL SetMaxThreads(int maxThreads);
/* 0 keeps all work on the calling thread. 2, 4 and 5 share it out. */
int STDCALL SetThreading(int code);
void STDCALL FreeMemory(void);
void STDCALL GetDDSInfo(struct DDSInfo *info);
void STDCALL ErrorMessage(int code, char line[80]);

/* ---- The cards of one position ---- */

struct deal {
  int trump;
  int first; /* The hand that leads, or has led, to this trick */
  int currentTrickSuit[3];
  int currentTrickRank[3];                        /* 0 where no card is played yet */
  unsigned int remainCards[DDS_HANDS][DDS_SUITS]; /* Without the cards on the table */
};

struct dealPBN {
  int trump;
  int first;
  int currentTrickSuit[3];
  int currentTrickRank[3];
  char remainCards[80];
};

/* The highest card of a sequence stands for it. Cards come in falling order of score. */
struct futureTricks {
  int nodes;
  int cards; /* The entries in use */
  int suit[13];
  int rank[13];
  int equals[13]; /* The rest of the sequence, as a holding */
  int score[13];  /* Tricks for the side to play, this one included */
};

struct boards {
  int noOfBoards;
  struct deal deals[MAXNOOFBOARDS];
  int target[MAXNOOFBOARDS];
  int solutions[MAXNOOFBOARDS];
  int mode[MAXNOOFBOARDS];
};

struct boardsPBN {
  int noOfBoards;
  struct dealPBN deals[MAXNOOFBOARDS];
  int target[MAXNOOFBOARDS];
  int solutions[MAXNOOFBOARDS];
  int mode[MAXNOOFBOARDS];
};

struct solvedBoards {
  int noOfBoards;
  struct futureTricks solvedBoard[MAXNOOFBOARDS];
};

/* target       -1 for the most tricks. Otherwise the cards that reach it get it as their score; if
 *              none does, cards is 0, and score[0] is -1, or 0 for a target of 1.
 * solutions    1 for one such card, 2 for all of them, 3 for every legal card with its own score.
 * mode         0 gives a forced card the score -2 without a search. 1 and 2 always search.
 * threadIndex  From 0 to noOfThreads - 1. Calls with different indices run side by side.
 */
int STDCALL SolveBoard(struct deal position, int target, int solutions, int mode,
                       struct futureTricks *answer, int threadIndex);
int STDCALL SolveBoardPBN(struct dealPBN position, int target, int solutions, int mode,
                          struct futureTricks *answer, int threadIndex);

int STDCALL SolveAllBoards(struct boardsPBN *positions, struct solvedBoards *solved);
int STDCALL SolveAllBoardsBin(struct boards *positions, struct solvedBoards *solved);
/* The same. chunkSize must be 1 or more, and has no effect. */
int STDCALL SolveAllChunks(struct boardsPBN *positions, struct solvedBoards *solved, int chunkSize);
int STDCALL SolveAllChunksPBN(struct boardsPBN *positions, struct solvedBoards *solved, int chunkSize);
int STDCALL SolveAllChunksBin(struct boards *positions, struct solvedBoards *solved, int chunkSize);

/* ---- Tables ---- */

struct ddTableDeal {
  unsigned int cards[DDS_HANDS][DDS_SUITS];
};

struct ddTableDealPBN {
  char cards[80];
};

struct ddTableDeals {
  int noOfTables;
  struct ddTableDeal deals[MAXNOOFTABLES * DDS_STRAINS];
};

struct ddTableDealsPBN {
  int noOfTables;
  struct ddTableDealPBN deals[MAXNOOFTABLES * DDS_STRAINS];
};

struct ddTableResults {
  int resTable[DDS_STRAINS][DDS_HANDS]; /* By declarer: 13 less the defenders' tricks */
};

struct ddTablesRes {
  int noOfBoards; /* Four for each strain of each deal */
  struct ddTableResults results[MAXNOOFTABLES * DDS_STRAINS];
};

/* For North-South to open the bidding, and for East-West. */
struct parResults {
  char parScore[2][16];            /* "NS 130" */
  char parContractsString[2][128]; /* "NS:NS 234D,N 34C", "NS:EW 5Cx" */
};

struct allParResults {
  struct parResults presults[MAXNOOFTABLES];
};

int STDCALL CalcDDtable(struct ddTableDeal hands, struct ddTableResults *table);
int STDCALL CalcDDtablePBN(struct ddTableDealPBN hands, struct ddTableResults *table);

/* trumpFilter is nonzero for each strain to leave out; deals times strains may be up to 200.
 * If no strain is left out and mode is a vulnerability, pars is filled too. Otherwise it may be null.
 */
int STDCALL CalcAllTables(struct ddTableDeals *deals, int mode, int trumpFilter[DDS_STRAINS],
                          struct ddTablesRes *tables, struct allParResults *pars);
int STDCALL CalcAllTablesPBN(struct ddTableDealsPBN *deals, int mode, int trumpFilter[DDS_STRAINS],
                             struct ddTablesRes *tables, struct allParResults *pars);

/* ---- Par ---- */

struct parResultsDealer {
  int number;
  int score;
  char contracts[10][10]; /* "3N-S+1", "4S*-EW-1" */
};

struct contractType {
  int underTricks;
  int overTricks;
  int level;
  int denom; /* 0 no trump, 1 spades, 2 hearts, 3 diamonds, 4 clubs */
  int seats; /* A hand, or 4 for North-South and 5 for East-West */
};

struct parResultsMaster {
  int score;
  int number;
  struct contractType contracts[10];
};

struct parTextResults {
  char parText[2][128]; /* "Par -110: EW 2S E 2D+1" */
  bool equal;           /* Whether it does not matter which side opens */
};

/* These give the par for each side to open, with that side's score. */
int STDCALL Par(struct ddTableResults *table, struct parResults *par, int vulnerable);
int STDCALL SidesPar(struct ddTableResults *table, struct parResultsDealer pars[2], int vulnerable);
int STDCALL SidesParBin(struct ddTableResults *table, struct parResultsMaster pars[2], int vulnerable);
int STDCALL ConvertToSidesTextFormat(struct parResultsMaster *twoPars, struct parTextResults *texts);
int STDCALL CalcPar(struct ddTableDeal hands, int vulnerable, struct ddTableResults *table,
                    struct parResults *par);
int STDCALL CalcParPBN(struct ddTableDealPBN hands, struct ddTableResults *table, int vulnerable,
                       struct parResults *par);

/* These give the par for a dealer, with North-South's score. text needs 80 bytes. */
int STDCALL DealerPar(struct ddTableResults *table, struct parResultsDealer *par, int dealer,
                      int vulnerable);
int STDCALL DealerParBin(struct ddTableResults *table, struct parResultsMaster *par, int dealer,
                         int vulnerable);
int STDCALL ConvertToDealerTextFormat(struct parResultsMaster *par, char *text);

/* ---- Played cards ---- */

struct playTraceBin {
  int number;
  int suit[52];
  int rank[52];
};

struct playTracePBN {
  int number;
  char cards[106]; /* "SAS2S3S4" */
};

struct playTracesBin {
  int noOfBoards;
  struct playTraceBin plays[MAXNOOFBOARDS];
};

struct playTracesPBN {
  int noOfBoards;
  struct playTracePBN plays[MAXNOOFBOARDS];
};

/* The tricks of the side that is not first, before any card of the trace and after each. The last
 * trick is left out. If cards were on the table, as many are left off the end of the trace.
 */
struct solvedPlay {
  int number;
  int tricks[53];
};

struct solvedPlays {
  int noOfBoards;
  struct solvedPlay solved[MAXNOOFBOARDS];
};

int STDCALL AnalysePlayBin(struct deal position, struct playTraceBin play, struct solvedPlay *solved,
                           int threadIndex);
int STDCALL AnalysePlayPBN(struct dealPBN position, struct playTracePBN play,
                           struct solvedPlay *solved, int threadIndex);
/* chunkSize has no effect. */
int STDCALL AnalyseAllPlaysBin(struct boards *positions, struct playTracesBin *plays,
                               struct solvedPlays *solved, int chunkSize);
int STDCALL AnalyseAllPlaysPBN(struct boardsPBN *positions, struct playTracesPBN *plays,
                               struct solvedPlays *solved, int chunkSize);

#ifdef __cplusplus
}
#endif

#endif
